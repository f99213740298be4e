import { type Option, physics } from '@gable/core';
import { render } from '@gable/render';
import { effect, signal, useState } from '@gable/ui';
import { OBJECT_TOOL } from '../objects/objects.ts';
import type { EditorContext, EditorState } from '../state.ts';
import { IconButton } from '../widgets.tsx';
import type { Workspace } from '../workspace.tsx';
import { OptionField, labelOf, wordsOf } from './option-field.tsx';
import { override } from './overrides.ts';

type Entry = readonly [name: string, definition: Option];

/** A panel for the options that the map overrides, made from each plugin's own definitions. */
export function addMapSettings(ctx: EditorContext, state: EditorState, workspace: Workspace): void {
  const isOpen = signal(false);
  const overrides = signal(ctx.map.overrides);
  ctx.system('update', () => {
    overrides.value = ctx.map.overrides;
  });

  const isOverridden = (plugin: string, name: string) => Object.hasOwn(overrides.value[plugin] ?? {}, name);

  function Setting({ plugin, entry: [name, definition] }: { plugin: string; entry: Entry }) {
    // Reading this has the control drawn again after a refusal, so that it shows the old value.
    void state.problem.value;
    const configured = ctx.plugins.configuredOptions(plugin)[name];
    const overridden = isOverridden(plugin, name);
    const value = overridden ? overrides.value[plugin]![name] : configured;
    const set = (to: unknown) =>
      state.attempt(() => state.change((changes) => override(ctx, changes, plugin, { [name]: to })));
    return (
      <div class={overridden ? 'setting overridden' : 'setting'}>
        <div>
          <OptionField {...{ name, definition, value }} onChange={set} />
        </div>
        {overridden && (
          <IconButton
            label={`Reset ${labelOf(name, definition).toLowerCase()}`}
            hint={`The game's own value is ${JSON.stringify(configured)}.`}
            icon="undo"
            onClick={() => set(undefined)}
          />
        )}
      </div>
    );
  }

  /** Shows the options that have help or are overridden, and the rest when asked to. A search looks through all. */
  function Section({ plugin, search }: { plugin: string; search: string }) {
    const entries: Entry[] = Object.entries(ctx.plugins.optionDefinitions(plugin));
    const changed = entries.filter(([name]) => isOverridden(plugin, name));
    const [isUnfolded, setUnfolded] = useState(changed.length > 0);
    const [showsAll, setShowsAll] = useState(!entries.some(([, { help }]) => help));
    const matches = ([name, definition]: Entry) =>
      `${plugin} ${name} ${labelOf(name, definition)} ${definition.help ?? ''}`.toLowerCase().includes(search);
    const isMain = (entry: Entry) => entry[1].help !== undefined || changed.includes(entry);
    const shown = entries.filter((entry) => (search ? matches(entry) : showsAll || isMain(entry)));
    if (shown.length === 0) return null;
    const isShown = isUnfolded || search !== '';
    return (
      <section aria-label={wordsOf(plugin)}>
        <button class="fold" aria-expanded={isShown} onClick={() => setUnfolded(!isUnfolded)}>
          {wordsOf(plugin)}
          {changed.length > 0 && <span class="count">{changed.length} changed</span>}
        </button>
        {isShown && shown.map((entry) => <Setting key={entry[0]} plugin={plugin} entry={entry} />)}
        {isShown && !search && shown.length < entries.length && (
          <button class="rest" onClick={() => setShowsAll(true)}>
            {entries.length - shown.length} more
          </button>
        )}
      </section>
    );
  }

  function Settings() {
    const [search, setSearch] = useState('');
    const plugins = [render.id, physics.id, ...ctx.plugins.list().map(({ id }) => id)];
    const hasHelp = (plugin: string) => Object.values(ctx.plugins.optionDefinitions(plugin)).some(({ help }) => help);
    const sorted = [...plugins.filter(hasHelp), ...plugins.filter((plugin) => !hasHelp(plugin))];
    return (
      <div class="settings">
        <p class="dim">These are saved with the map, and take the place of the game's own.</p>
        <input
          type="search"
          aria-label="Find a setting"
          placeholder="Find a setting"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <div class="sections">
          {sorted.map((plugin) => (
            <Section key={plugin} plugin={plugin} search={search.trim().toLowerCase()} />
          ))}
        </div>
      </div>
    );
  }

  function close(): void {
    isOpen.value = false;
  }

  function open(): void {
    state.subject.value?.deselect();
    if (state.toolName.value === OBJECT_TOOL) state.choose('camera');
    isOpen.value = true;
  }

  // It takes turns with the panels of markers, since two tall panels would cover the middle of the picture.
  ctx.onDispose(
    effect(() => {
      if (state.subject.value || state.toolName.value === OBJECT_TOOL) close();
    }),
  );
  workspace.addButton({
    group: 'map',
    label: 'Map settings',
    icon: 'settings',
    hint: 'The sky, gravity, the cutaway and whatever else this map sets for itself.',
    run: () => (isOpen.value ? close() : open()),
    pressed: () => isOpen.value,
    shown: () => state.access.isHost,
  });
  workspace.addSidePanel({
    label: 'Map settings',
    shown: () => isOpen.value && state.access.isHost,
    close,
    View: Settings,
  });
}
