import type { Thread } from '@gable/core';
import { useState } from '@gable/ui';
import { colourOf, sharesOf } from './shares.ts';
import type { Choice } from './state.ts';
import { type Flame, type Stretch, flamesOf, stretchOf, threadOf } from './timeline.ts';
import { frameText, msText } from './words.ts';

const ROW_PIXELS = 16;
/** A span that takes less of the width than this cannot be seen, and is left out until it is zoomed in on. */
const NARROWEST = 0.002;
const MOST_PARTS = 6;
/** Milliseconds. */
const SHORTEST_VIEW = 0.05;

/** The stretch with this share of its length added at each end. */
function widened({ from, to }: Stretch, share: number): Stretch {
  const margin = Math.max((to - from) * share, SHORTEST_VIEW / 2);
  return { from: from - margin, to: to + margin };
}

/** Shows the whole of the frame, and the other thread's nearest work if it did none meanwhile. */
function firstView({ frame, round }: Choice): Stretch {
  const own = stretchOf(frame);
  const others = round.filter((other) => threadOf(other) !== threadOf(frame)).flatMap(flamesOf);
  const gapTo = ({ from, to }: Stretch) => Math.max(0, from - own.to, own.from - to);
  const [nearest] = others.sort((a, b) => gapTo(a) - gapTo(b));
  if (!nearest || gapTo(nearest) === 0) return widened(own, 0.1);
  // A short frame would be lost in a long wait for the other thread.
  const isFar = gapTo(nearest) > (own.to - own.from) * 4;
  if (isFar) return widened(own, 0.1);
  return widened({ from: Math.min(own.from, nearest.from), to: Math.max(own.to, nearest.to) }, 0.1);
}

interface TrackProps {
  readonly thread: Thread;
  readonly choice: Choice;
  readonly view: Stretch;
  readonly onZoom: (to: Stretch) => void;
}

/** One thread's spans. Those of other frames than the chosen one are paler. */
function Track({ thread, choice, view, onZoom }: TrackProps) {
  const length = view.to - view.from;
  const widthOf = ({ from, to }: Flame) => (Math.min(to, view.to) - Math.max(from, view.from)) / length;
  const frames = choice.round.filter((frame) => threadOf(frame) === thread);
  const flames = frames
    .flatMap((frame) => flamesOf(frame).map((flame) => ({ ...flame, isChosen: frame === choice.frame })))
    .filter((flame) => widthOf(flame) >= NARROWEST);
  const rows = flames.reduce((most, { depth }) => Math.max(most, depth + 1), 1);
  return (
    <div class="track" role="group" aria-label={`The ${thread} thread`}>
      <span class="dim">{thread}</span>
      <div style={{ height: `${rows * ROW_PIXELS}px` }}>
        {flames.length === 0 && (
          <span class="dim">{frames.length > 0 ? 'Idle, or too brief to see.' : 'No frame of it is kept.'}</span>
        )}
        {flames.map((flame, index) => {
          const text = `${flame.plugin}: ${flame.label}, ${msText(flame.to - flame.from)} ms`;
          const style = {
            left: `${(Math.max(0, flame.from - view.from) / length) * 100}%`,
            width: `${widthOf(flame) * 100}%`,
            top: `${flame.depth * ROW_PIXELS}px`,
            background: colourOf(flame.plugin),
            opacity: flame.isChosen ? 1 : 0.7,
          };
          return (
            <div key={index} class="flame" style={style} title={text} onClick={() => onZoom(widened(flame, 0.05))}>
              {text}
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** A chosen frame as a flame chart of both threads on one clock, with its largest parts. */
export function FlameChart({ choice, onClose }: { choice: Choice; onClose: () => void }) {
  const { frame } = choice;
  const [zoom, setZoom] = useState<{ of: Choice; view: Stretch } | undefined>(undefined);
  const view = zoom?.of === choice ? zoom.view : firstView(choice);
  const zoomTo = (to: Stretch) => setZoom({ of: choice, view: to });
  const parts = sharesOf(frame, 'part').slice(0, MOST_PARTS);
  return (
    <section class="chart" aria-label="Flame chart">
      <div class="row">
        <b class="grow">
          {frameText(frame)}: {msText(frame.duration)} ms
        </b>
        <button onClick={() => zoomTo(widened(view, 1))}>Zoom out</button>
        <button onClick={() => setZoom(undefined)}>Fit</button>
        <button aria-label="Close the flame chart" onClick={onClose}>
          ×
        </button>
      </div>
      <Track thread="main" choice={choice} view={view} onZoom={zoomTo} />
      <Track thread="worker" choice={choice} view={view} onZoom={zoomTo} />
      <p class="dim">{msText(view.to - view.from)} ms across. Click a span to zoom in.</p>
      <div class="figures">
        {parts.map(([name, ms]) => (
          <p key={name}>
            <span class="dim">{name}</span>
            {msText(ms)}
          </p>
        ))}
      </div>
    </section>
  );
}
