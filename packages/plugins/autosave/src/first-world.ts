import { type GableMap, GableError } from '@gable/core';
import type { Context } from './context.ts';
import { type Entry, type Library, causeOf } from './library.ts';
import { attempt } from './notices.ts';
import type { Opener } from './opener.ts';
import type { Operations } from './operations.ts';
import type { Saver } from './saver.ts';

const OLD_DATABASE = 'gable-autosave';
/** The worlds that are tried at a start, before the config's map is. */
const MOST_TRIED = 3;

export interface StartParts {
  readonly library: Library;
  readonly saver: Saver;
  readonly opener: Opener;
  readonly operations: Operations;
  /** There is none without a page. */
  readonly slot: string | undefined;
}

/** Starts the game in the world that this tab had before it was reloaded, or else in the one that was played last. */
export function chooseFirstWorld(ctx: Context, { library, saver, opener, operations, slot }: StartParts): void {
  const tabKey = `gable-world ${slot}`;
  const warn = (start: string, error: unknown) =>
    ctx.notify({ level: 'warning', text: `${start}, because ${causeOf(error, library.storage)}.` });

  /** A browser that blocks storage throws as soon as this is touched. The saves themselves say so. */
  function inTabMemory<T>(use: (memory: globalThis.Storage) => T): T | undefined {
    try {
      return slot === undefined ? undefined : use(sessionStorage);
    } catch {
      return undefined;
    }
  }

  async function migrate(): Promise<void> {
    if (slot === undefined) return;
    const databases = await indexedDB.databases();
    if (!databases.some(({ name }) => name === OLD_DATABASE)) return;
    const migration = await import('./migrate.ts');
    await migration.migrate(OLD_DATABASE, slot, library);
  }

  async function candidates(): Promise<Entry[]> {
    const played = await library.played();
    const ownId = inTabMemory((memory) => memory.getItem(tabKey));
    const own = played.filter(({ id }) => id === ownId);
    return [...new Set([...own, ...played])].slice(0, MOST_TRIED);
  }

  async function tryToLoad(entry: Entry): Promise<GableMap | undefined> {
    try {
      return await opener.load(entry);
    } catch (error) {
      if (!(error instanceof GableError)) throw error;
      const download = async () => ctx.files.write(`${entry.name}.gable`, await operations.export(entry.id));
      const run = () => download().catch((failure: unknown) => warn('It cannot be downloaded', failure));
      ctx.notify({ level: 'warning', text: error.message, actions: [{ label: 'Download it', run }] });
      return undefined;
    }
  }

  function announce(): void {
    const actions = [{ label: 'Start afresh', run: () => attempt(ctx, operations.startAfresh) }];
    const dismiss = ctx.notify({ text: 'Your saved work is back.', actions });
    ctx.map.onOpen(({ world }) => {
      if (world.online) dismiss();
    });
  }

  ctx.map.chooseFirst(async () => {
    await migrate().catch((error: unknown) => warn('Your earlier saves are safe, but cannot be listed yet', error));
    try {
      for (const entry of await candidates()) {
        const map = await tryToLoad(entry);
        if (!map) continue;
        if (ctx.options.announce && ctx.canvas && !saver.coming?.elsewhere) announce();
        return map;
      }
    } catch (error) {
      warn('Your saved worlds cannot be read', error);
    }
    return undefined;
  });

  saver.changed.add(ctx, () => {
    const world = saver.keeper?.kept ?? saver.keeper?.elsewhere;
    if (world) inTabMemory((memory) => memory.setItem(tabKey, world.id));
  });
}
