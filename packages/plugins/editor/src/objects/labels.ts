import { type Ray, type Vec3, add, normalize, project } from '@gable/core';
import type { Ui } from '@gable/ui';
import type { EditorContext, EditorState } from '../state.ts';
import { titleOf } from './kinds.ts';
import type { Listed, Objects } from './objects.ts';
import { bodyOf, pointIn } from './shapes.ts';

const MOST_LABELS = 24;
const LONGEST_NAME = 32;
/** About the size of a label in pixels. Measuring would have the browser lay out the page in every frame. */
const LETTER_WIDTH = 7;
const PADDING = 24;
const HEIGHT = 28;
/** In cells. */
const ABOVE = 0.15;
/** In half heights of the picture. */
const ARROW_REACH = 0.32;

interface Tag {
  readonly index: number;
  readonly text: string;
  readonly point: Vec3;
  /** Its middle, in pixels from the middle of the picture, with Y up. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

/** Shows the names of the nearest markers, but none that would cover another. A click on a name selects its marker. */
export function addLabels(ctx: EditorContext, ui: Ui, state: EditorState, objects: Objects): void {
  let tags: Tag[] = [];
  let half = { width: 0, height: 0 };
  const observer = new ResizeObserver(([entry]) => {
    half = { width: entry!.contentRect.width / 2, height: entry!.contentRect.height / 2 };
  });
  observer.observe(ctx.canvas!);
  ctx.onDispose(() => observer.disconnect());

  /** The cells by which a point must rise to be clear of the arrows, which are of one size on the screen. */
  function overHandles(point: Vec3, origin: Vec3): number {
    const { view } = ctx;
    const halfHeight = view.orthographicHeight / 2 || project(view, origin).depth * Math.tan(view.fov / 2);
    return Math.max(0, origin[1] + halfHeight * ARROW_REACH - point[1]);
  }

  function tagOf({ index, marker, kind }: Listed): Tag | undefined {
    const top = add(pointIn(bodyOf(marker, kind), [0.5, 1, 0.5]), [0, ABOVE, 0]);
    const hasHandles = index === objects.selected?.index && objects.hasHandles.value;
    const point = hasHandles ? add(top, [0, overHandles(top, marker.position), 0]) : top;
    const { x, y, depth } = project(ctx.view, point);
    if (depth <= 0 || Math.abs(x) > 1 || Math.abs(y) > 1) return undefined;
    const title = titleOf(marker, kind).replaceAll(/\s+/g, ' ');
    const text = title.length > LONGEST_NAME ? `${title.slice(0, LONGEST_NAME - 1)}…` : title;
    const width = text.length * LETTER_WIDTH + PADDING;
    return { index, text, point, x: x * half.width, y: y * half.height + HEIGHT / 2, width };
  }

  const covers = (tag: Tag, x: number, y: number, width = 0, height = 0) =>
    Math.abs(tag.x - x) < (tag.width + width) / 2 && Math.abs(tag.y - y) < (HEIGHT + height) / 2;

  /** While the tool works on voxels, props go without, since they can be seen for what they are. */
  function chooseTags(): Tag[] {
    const { selected, inUse } = objects;
    const others = objects.nearby().filter(({ marker }) => inUse || marker.kind !== 'prop');
    const chosen: Tag[] = [];
    for (const listed of selected ? [selected, ...others] : others) {
      const tag = tagOf(listed);
      if (!tag || chosen.some((other) => covers(other, tag.x, tag.y, tag.width, HEIGHT))) continue;
      chosen.push(tag);
      if (chosen.length === MOST_LABELS) break;
    }
    return chosen;
  }

  let labels = 0;
  ctx.system('send', () => {
    tags = state.editing.value ? chooseTags() : [];
    for (; labels < tags.length; labels++) {
      const slot = labels;
      ui.label({ text: () => tags[slot]?.text ?? '', position: () => tags[slot]?.point });
    }
  });

  objects.namedAt = ({ origin, direction }: Ray) => {
    const { x, y } = project(ctx.view, add(origin, normalize(direction), 10));
    return tags.find((tag) => covers(tag, x * half.width, y * half.height))?.index;
  };
}
