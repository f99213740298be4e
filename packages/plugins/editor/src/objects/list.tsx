import type cameraContract from '@gable/plugin-camera';
import { useState } from '@gable/ui';
import type { EditorContext, EditorState } from '../state.ts';
import type { Workspace } from '../workspace.tsx';
import { titleOf } from './kinds.ts';
import { type Listed, OBJECT_TOOL, type Objects } from './objects.ts';
import { bodyOf, pointIn } from './shapes.ts';

const MOST_ROWS = 100;

/** Lists the map's markers while none is selected, so that those indoors and far away can be found. */
export function addObjectList(ctx: EditorContext, state: EditorState, objects: Objects, workspace: Workspace): void {
  function goTo({ index, marker, kind }: Listed): void {
    objects.select(index);
    const target = pointIn(bodyOf(marker, kind), [0.5, 0.5, 0.5]);
    ctx.find<typeof cameraContract>('camera')?.service.place({ target });
  }

  function List() {
    const [search, setSearch] = useState('');
    const all = objects.markers.value.map((_, index) => objects.at(index)!);
    if (all.length === 0) return <p class="dim">There are none yet. The tools after this one add them.</p>;
    const words = search.trim().toLowerCase();
    const found = all.filter(({ marker, kind }) => `${marker.name ?? ''} ${kind.label}`.toLowerCase().includes(words));
    return (
      <>
        <input
          type="search"
          aria-label="Find an object"
          placeholder="Find an object"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <div class="objects">
          {found.slice(0, MOST_ROWS).map((listed) => (
            <button key={listed.index} onClick={() => goTo(listed)}>
              <i style={{ background: listed.kind.colour }} />
              <span>{titleOf(listed.marker, listed.kind)}</span>
              {listed.marker.name && <small class="dim">{listed.kind.label}</small>}
            </button>
          ))}
        </div>
        {found.length > MOST_ROWS && <p class="dim">Search to find the other {found.length - MOST_ROWS}.</p>}
      </>
    );
  }

  workspace.addSidePanel({
    label: 'Objects in the map',
    shown: () => state.toolName.value === OBJECT_TOOL && !objects.selected,
    View: List,
  });
}
