import {
  type Dispose,
  type GableMap,
  GableError,
  arg,
  defineMain,
  finishGently,
  messageOf,
  writeMap,
} from '@gable/core';
import contract from './contract.ts';
import { KINDS, type Kind, type Save, SaveStore, bytesOf, textOf, withSave } from './store.ts';

const LOOK_EVERY_MS = 200;

export default defineMain(contract, (ctx) => {
  if (!ctx.canvas) return;
  const store = new SaveStore(ctx.options.slot || location.pathname.replace(/index\.html$/, ''));
  /** The record as this tab last saw it, the map's revision as last saved, and since when it has differed. */
  let serial = 0;
  let savedRevision: number | undefined;
  let changedAt: number | undefined;
  /** Where the stored save goes at the next write, besides becoming the previous one. */
  let keepAs: Kind | undefined;
  let conflict = false;
  /** The stored map is being opened in place of this tab's, which must then not be saved over it. */
  let restoring = false;
  let saving: Promise<void> | undefined;
  let dismiss: Dispose | undefined;
  /** Ends the encoding that is under way at once. A tab that is being left may get no other task. */
  let hurry: (() => void) | undefined;

  const download = { label: 'Download the map', run: () => ctx.files.write('map.gable', writeMap(ctx.map.snapshot())) };
  const decode = async (save: Save) => ctx.map.decode('the autosave.gable', await bytesOf(save));
  const dirty = () => savedRevision !== undefined && savedRevision !== ctx.map.revision;

  let warned = '';
  const warningShows = () => ctx.notices.shown.some(({ text }) => text === warned);

  function warn(text: string, ...actions: { label: string; run(): unknown }[]): void {
    if (text === warned && warningShows()) return;
    dismiss?.();
    warned = text;
    dismiss = ctx.notify({ level: 'warning', text, actions: [...actions, download] });
  }

  function failed(error: unknown): void {
    const full = error instanceof DOMException && error.name === 'QuotaExceededError';
    const reason = full ? 'is full' : `refuses it (${messageOf(error)})`;
    warn(`Your work is not being saved, because the browser's storage ${reason}.`);
  }

  function warnOfConflict(): void {
    const mine = { label: "Keep this tab's", run: () => save(true) };
    const theirs = { label: "Open the other's", run: () => restore('current') };
    warn('Another tab has saved this map, so this one has stopped saving.', mine, theirs);
  }

  async function restore(kind: Kind): Promise<void> {
    const slot = await store.read();
    if (!slot[kind]) throw new GableError(`There is no ${kind} autosave.`);
    const map = await decode(slot[kind]);
    serial = slot.serial;
    conflict = false;
    restoring = kind === 'current';
    try {
      await ctx.map.open(map, { play: true });
    } finally {
      restoring = false;
    }
    if (kind === 'current') {
      savedRevision = ctx.map.revision;
      keepAs = undefined;
    }
  }

  /** Makes a map's text a little at a time, or all at once when `hurry` is called. */
  async function encode(map: GableMap): Promise<Save['text']> {
    const hurried = new Promise<Save['text']>((resolve, reject) => {
      hurry = () => {
        try {
          resolve(writeMap(map));
        } catch (error) {
          reject(error);
        }
      };
    });
    if (document.hidden) hurry?.();
    try {
      return await Promise.race([hurried, finishGently(textOf(map), undefined, 2)]);
    } finally {
      hurry = undefined;
    }
  }

  async function write(map: GableMap, revision: number, aside: Kind | undefined, overwrite: boolean): Promise<void> {
    changedAt = undefined;
    const put = (text: Save['text']) =>
      store.update((old) => {
        const anotherTabSaved = old.serial !== serial && old.current;
        if (anotherTabSaved && !overwrite) return undefined;
        return withSave(old, text, aside);
      });
    try {
      const text = await encode(map);
      const written = await put(text).catch((error: unknown) => {
        // Some browsers store no Blob in a private window.
        if (text instanceof Blob) return put(writeMap(map));
        throw error;
      });
      conflict = !written;
      if (!written) {
        warnOfConflict();
        return;
      }
      serial = written.serial;
      savedRevision = revision;
      dismiss?.();
    } catch (error) {
      keepAs ??= aside;
      savedRevision = revision;
      failed(error);
    }
  }

  /** Takes the map as it is now, and writes it when its turn comes. */
  async function save(overwrite = false): Promise<void> {
    const current = ctx.map.snapshot({ session: true });
    const { revision } = ctx.map;
    const aside = overwrite ? 'replaced' : keepAs;
    keepAs = undefined;
    while (saving) await saving;
    saving = write(current, revision, aside, overwrite).finally(() => {
      saving = undefined;
    });
    await saving;
  }

  ctx.map.chooseFirst(async (configured): Promise<GableMap | undefined> => {
    const slot = await store.read().catch(failed);
    serial = slot?.serial ?? 0;
    for (const one of [slot?.current, slot?.previous]) {
      if (!one) continue;
      try {
        const map = await decode(one);
        if (!ctx.options.announce) return map;
        ctx.notify({
          text: 'Your saved work is back.',
          actions: [{ label: 'Start afresh', run: () => ctx.map.open(configured, { play: true }) }],
        });
        return map;
      } catch (error) {
        keepAs = 'unreadable';
        ctx.notify({
          level: 'warning',
          text: messageOf(error),
          actions: [{ label: 'Download it', run: async () => ctx.files.write('autosave.gable', await bytesOf(one)) }],
        });
      }
    }
    return undefined;
  });
  ctx.map.onOpen(() => {
    // The map that is about to be replaced is saved first, and the new one waits for that.
    let lastSave: Promise<void> | undefined;
    if (dirty() && !conflict && !restoring) lastSave = save();
    if (savedRevision !== undefined) keepAs ??= 'replaced';
    return lastSave;
  });
  const started = () => {
    savedRevision = ctx.map.revision;
  };
  ctx.ready.then(started).catch(() => {});

  /** Saves if a change has waited for the delay, or with `now` if there is any change. */
  const look = ctx.guard('save', (now: boolean) => {
    if (!dirty() || saving || restoring) return undefined;
    if (conflict && warningShows()) return undefined;
    changedAt ??= performance.now();
    const due = performance.now() - changedAt >= ctx.options.delay * 1000;
    if (!now && !due) return undefined;
    return save();
  });
  const timer = setInterval(look, LOOK_EVERY_MS, false);
  const ending = new AbortController();
  const leaving = () => {
    if (hurry) hurry();
    else void look(true);
  };
  document.addEventListener('visibilitychange', leaving, { signal: ending.signal });
  ctx.onDispose(() => {
    clearInterval(timer);
    ending.abort();
    hurry?.();
    void Promise.resolve(saving).then(() => store.close());
  });

  ctx.command('autosave', {
    help: 'Saves now, or opens one of the kept saves.',
    args: [arg.optional(arg.choice('The save', KINDS))],
    async run(kind) {
      if (kind) return restore(kind);
      await ctx.clock.settle();
      return save();
    },
  });
});
