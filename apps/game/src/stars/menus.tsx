import { type Dispose, GableError, TICK_RATE, Transform, messageOf } from '@gable/core';
import type autosave from '@gable/plugin-autosave';
import type camera from '@gable/plugin-camera';
import type editor from '@gable/plugin-editor';
import type settings from '@gable/plugin-settings';
import { type ComponentChildren, type Ui, type View, signal } from '@gable/ui';
import type { Game } from './game.ts';
import { StarIcon } from './icons.tsx';

const DEGREE = Math.PI / 180;
const STYLE = `
.gable-ui .dialog .which { display: block; font-size: 13px; font-weight: 400; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }`;

export function clockOf(ticks: number): string {
  const seconds = Math.floor(ticks / TICK_RATE);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** What playing together adds to the menus. While the player is alone, `pause` and `end` give nothing. */
export interface Company {
  /** A button for the title and the pause menu. */
  offer(): ComponentChildren;
  /** These take the place of the pause menu and of the ending. */
  pause(): ComponentChildren;
  end(): ComponentChildren;
}

/** The title, the pause menu and the ending. One of them shows at a time. */
export function addMenus(game: Game, ui: Ui, company?: Company) {
  const { ctx, progress, stars, missing } = game;
  ui.style(STYLE);
  let leave: Dispose | undefined;
  let onTitle = false;
  let isChoosingWorld = false;
  const saves = () => ctx.find<typeof autosave>('autosave')?.service;
  /** The name of the kept world that is open. */
  const worldName = signal<string | undefined>(undefined);
  ctx.when<typeof autosave>('autosave', ({ service }) =>
    service?.onChange(() => {
      worldName.value = (service.current ?? service.elsewhere)?.name;
    }),
  );

  function close(): void {
    leave?.();
    leave = undefined;
  }

  function show(label: string, view: View, { cancel = true, interrupts = false, after = () => {} } = {}): void {
    close();
    const remove = ui.dialog(view, { label, interrupts, ...(cancel && { cancel: close }) });
    leave = () => {
      remove();
      after();
    };
  }

  const restart = ctx.guard('new game', async () => {
    try {
      const bytes = await ctx.files.read(ctx.options.map);
      const map = await ctx.map.decode(ctx.options.map, bytes);
      await ctx.map.open(map, { play: true });
    } catch (error) {
      if (!(error instanceof GableError)) throw error;
      ctx.notify({ level: 'warning', text: error.message });
    }
  });

  let stopAsking: Dispose | undefined;
  function askToRestart(): void {
    const cancel = () => stopAsking?.();
    const Question = () => (
      <>
        <h1>Start again?</h1>
        <p class="dim">
          {saves()
            ? 'A new village begins. This one is kept, and you can come back to it under Worlds.'
            : 'The stars go back where they fell, and so does all that you have changed.'}
        </p>
        <button onClick={cancel}>Keep playing this game</button>
        <button onClick={restart}>Start again</button>
      </>
    );
    stopAsking = ui.dialog(Question, { label: 'Start again?', cancel });
  }

  async function chooseWorld(): Promise<void> {
    isChoosingWorld = true;
    try {
      if (await saves()?.show()) close();
    } catch (error) {
      ctx.notify({ level: 'warning', text: `The worlds cannot be shown. ${messageOf(error)}` });
    }
    isChoosingWorld = false;
  }

  const NewGame = () => <button onClick={askToRestart}>New game</button>;
  const Worlds = () => saves() && <button onClick={chooseWorld}>Worlds</button>;
  const Settings = () => {
    const peer = ctx.find<typeof settings>('settings');
    return peer ? <button onClick={peer.service.open}>Settings</button> : null;
  };
  /** These stand in for the keys H and Tab, which a phone and a gamepad lack. */
  function EditorButtons() {
    const tools = ctx.find<typeof editor>('editor')?.service;
    if (!tools) return null;
    const edit = () => {
      close();
      tools.editing = true;
    };
    return (
      <>
        <button onClick={tools.showKeys}>Keys</button>
        <button onClick={edit}>Edit the world</button>
      </>
    );
  }
  const Tally = () => (
    <div
      class="stars"
      role="img"
      aria-label={`${stars.value.length - missing.value.length} of ${stars.value.length} stars`}
    >
      {stars.value.map((star) => (
        <StarIcon key={star.name} lit={!missing.value.includes(star)} />
      ))}
    </div>
  );
  const Clues = () => (
    <>
      {missing.value.length > 0 && <h2>Clues · {clockOf(progress.value.ticks)} played</h2>}
      {missing.value.slice(0, 3).map(({ name, clue }) => (
        <p key={name} class="dim small">
          {clue}
        </p>
      ))}
    </>
  );

  function Title() {
    const begun = worldName.value !== undefined || progress.value.ticks > 0 || stars.value.length === 0;
    return (
      <>
        <h1 class="title">
          <StarIcon />
          Fallen Stars
        </h1>
        <p class="dim">The stars fell on the village last night. Find them all before the festival.</p>
        {begun && <Tally />}
        <button class="main" onClick={close}>
          {begun ? 'Continue' : 'Play'}
          {worldName.value !== undefined && <span class="which"> {worldName.value}</span>}
        </button>
        {company?.offer()}
        {begun && <NewGame />}
        <Settings />
        <Worlds />
      </>
    );
  }

  function title(): void {
    const letTimeGo = ctx.clock.hold();
    const letGo = ctx.find<typeof camera>('camera')?.service.roam('orbit');
    function after(): void {
      const peer = ctx.find<typeof camera>('camera');
      const { yaw = 0, pitch = 0, distance, firstPerson } = peer?.options ?? {};
      peer?.service.place({ yaw: yaw * DEGREE, pitch: firstPerson ? 0 : pitch * DEGREE, distance });
      letGo?.();
      letTimeGo();
      onTitle = false;
      ctx.ports.playing.set(true);
    }
    show('Fallen Stars', Title, { cancel: false, after });
    onTitle = true;
    ctx.ports.playing.set(false);
  }

  const Paused = () =>
    company?.pause() ?? (
      <>
        <h1>Paused</h1>
        <Tally />
        <button class="main" onClick={close}>
          Resume
        </button>
        <Settings />
        {company?.offer()}
        <NewGame />
        <Worlds />
        <EditorButtons />
        <Clues />
      </>
    );

  const pause = ctx.guard('pause', () => {
    if (ctx.input.context !== 'play') return undefined;
    const wasPaused = ctx.clock.paused;
    function after(): void {
      if (!wasPaused) ctx.clock.resume();
    }
    show('Paused', Paused, { after });
    ctx.clock.pause();
    return ctx.ports.note.request();
  });

  const Ending = () =>
    company?.end() ?? (
      <>
        <h1 class="ending">The stars are home</h1>
        <Tally />
        <p class="dim">
          You found all {stars.value.length} in {clockOf(progress.value.ticks)}. The planks are yours now, as many as
          you like.
        </p>
        <button class="main" onClick={close}>
          Keep building
        </button>
        <NewGame />
      </>
    );

  ctx.input.button('stars.pause', { label: 'Pause', bindings: ['Escape', 'PadStart'] }).onPress(pause);
  // Under pointer lock the browser keeps Escape for itself, and only lets the pointer go.
  function unlocked(): void {
    if (!document.pointerLockElement && ctx.view.firstPerson) void pause();
  }
  document.addEventListener('pointerlockchange', unlocked);
  ctx.onDispose(() => document.removeEventListener('pointerlockchange', unlocked));
  ctx.onDispose(close);

  // The title gives way to whatever starts play by other means: another map, or a teleport from the console.
  let teleports: number | undefined;
  ctx.map.onBegin(() => {
    teleports = ctx.store(Transform).get(ctx.focus() ?? 0)?.jumps;
  });
  ctx.map.onOpen(() => {
    teleports = undefined;
    if (ctx.map.revision === 0 || isChoosingWorld) return;
    stopAsking?.();
    close();
  });
  ctx.system('update', ({ time }) => {
    if (!onTitle) return;
    const at = ctx.store(Transform).get(ctx.focus() ?? 0);
    if (at && teleports !== undefined && at.jumps !== teleports) return close();
    const [x, y, z] = game.keeper.value ?? game.player() ?? [0, 0, 0];
    ctx.find<typeof camera>('camera')?.service.place({
      target: [x - 9, y + 9, z - 6],
      yaw: 0.42 + Math.sin(time / 14) * 0.3,
      pitch: -0.27,
      distance: 66,
    });
  });
  if (ctx.map.revision === 0) title();
  return { pause, close, Tally, Clues, ending: () => show('The stars are home', Ending, { interrupts: true }) };
}
