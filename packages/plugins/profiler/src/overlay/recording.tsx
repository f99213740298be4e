import type { Playback } from '@gable/core';
import { useState } from '@gable/ui';
import type { Transport } from './transport.ts';
import { countText, secondsText } from './words.ts';

interface Props {
  readonly transport: Transport;
}

/** The overlay's row of buttons for pausing the game, and for making, choosing and playing recordings. */
export function RecordingRow({ transport, onOpen }: Props & { readonly onOpen: () => void }) {
  const { making, playback, kept, paused } = transport.standing.value;
  /** A choice holds until another recording is made or opened. */
  const [picked, setPicked] = useState<{ name: string; newest: string | undefined } | undefined>(undefined);
  const newest = kept[0];
  const chosen = kept.find(({ name }) => name === picked?.name && picked.newest === newest?.name) ?? newest;
  const isBusy = transport.busy.value;

  function pick(event: Event): void {
    const list = event.currentTarget as HTMLSelectElement;
    setPicked({ name: list.value, newest: newest?.name });
    // A list that kept the keyboard would take the game's keys.
    if (list.matches(':hover')) list.blur();
  }
  return (
    <div class="row">
      <button disabled={isBusy || playback !== undefined} onClick={making ? transport.stop : transport.record}>
        <i class={making ? 'stop' : 'record'} />
        {making ? 'Stop' : 'Record'}
      </button>
      <button disabled={isBusy || !chosen || making !== undefined} onClick={() => transport.watch(chosen!.name)}>
        Replay
      </button>
      {chosen && (
        <select class="grow" aria-label="Recording" value={chosen.name} onChange={pick}>
          {kept.map(({ name, ticks, saved }) => (
            <option key={name} value={name}>
              {secondsText(ticks)}, {name}
              {saved ? '' : ', not saved'}
            </option>
          ))}
        </select>
      )}
      {chosen && <button onClick={() => transport.save(chosen.name)}>Save</button>}
      <button disabled={making !== undefined} title="Or drop a .gablerec file on the page" onClick={onOpen}>
        Open…
      </button>
      {!chosen && <span class="grow" />}
      {!playback && paused && <button onClick={transport.step}>Step</button>}
      {!playback && (
        <button aria-label={paused ? 'Resume the game' : 'Pause the game'} onClick={transport.togglePause}>
          {paused ? 'Resume' : 'Pause'}
        </button>
      )}
    </div>
  );
}

export function RecordingSign({ transport }: Props) {
  const { making } = transport.standing.value;
  if (!making) return null;
  return (
    <div class="profiler-sign row" role="group" aria-label="Recording">
      <span>
        <i class={making.ended ? 'stop' : 'record'} />
        {making.ended ? 'The recording ended at' : 'Recording'} {secondsText(making.ticks)}
      </span>
      <button disabled={transport.busy.value} onClick={transport.stop}>
        {making.ended ? 'Keep it' : 'Stop'}
      </button>
    </div>
  );
}

function verdictOf({ played, ticks, differsAt }: Playback, paused: boolean): string {
  if (differsAt !== null) return `It differs from the recording from tick ${differsAt} on.`;
  if (played === ticks) return 'It has ended, and matched the recording.';
  return paused ? 'Paused. It matches so far.' : 'It matches so far.';
}

/** Shows for as long as a replay has the game's place. */
export function ReplayBar({ transport }: Props) {
  const { playback, paused } = transport.standing.value;
  if (!playback) return null;
  const { name, played, ticks } = playback;
  const isBusy = transport.busy.value;
  const cannotGoOn = isBusy || played === ticks;
  return (
    <div class="profiler-sign replay" role="group" aria-label="Replay">
      <p>
        <b title={name}>Replay of {name}</b>
        <span class="dim">
          {countText(played)} of {countText(ticks)} ticks
        </span>
      </p>
      <div class="bar">
        <div style={{ width: `${(played / Math.max(ticks, 1)) * 100}%` }} />
      </div>
      <p class={playback.differsAt === null ? 'dim' : 'over'}>{verdictOf(playback, paused)}</p>
      <div class="row">
        <button class="play" disabled={cannotGoOn} onClick={transport.togglePause}>
          {paused ? 'Play' : 'Pause'}
        </button>
        <button disabled={cannotGoOn} onClick={transport.step}>
          Step
        </button>
        <button disabled={isBusy} onClick={() => transport.watch(name)}>
          Restart
        </button>
        <button disabled={isBusy} onClick={transport.leave}>
          Return to the game
        </button>
      </div>
    </div>
  );
}

export function PauseSign({ transport }: Props) {
  const { pausedAt, playback } = transport.standing.value;
  if (pausedAt === undefined || playback) return null;
  return <div class="pill">Paused at tick {pausedAt}</div>;
}
