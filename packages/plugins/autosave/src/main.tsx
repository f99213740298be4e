import { Hooks, type Owner, defineMain } from '@gable/core';
import { useUi } from '@gable/ui';
import { folderStorage } from '#folder';
import { BrowserStorage } from './browser-storage.ts';
import { addCommands } from './commands.ts';
import contract, { type NamedWorld, type Saves } from './contract.ts';
import { chooseFirstWorld } from './first-world.ts';
import { Library } from './library.ts';
import { addNotices, attempt } from './notices.ts';
import { Opener } from './opener.ts';
import { Operations } from './operations.ts';
import { askAboutOtherTabs } from './other-tab.tsx';
import type * as pictures from './pictures.ts';
import { Saver } from './saver.ts';
import { saveFromTimeToTime, saveOnLeaving } from './schedule.ts';

export default defineMain(contract, (ctx) => {
  const { canvas, options } = ctx;
  const slot = canvas && (options.slot || location.pathname.replace(/index\.html$/, ''));
  const storage = slot === undefined ? folderStorage(options.folder) : new BrowserStorage(slot);
  if (!storage) return;
  const library = new Library(storage);
  const saver = new Saver(ctx, library, slot);
  const opener = new Opener(ctx, library, saver);
  const operations = new Operations(ctx, library, saver, opener);
  const elsewhereHooks = new Hooks<[NamedWorld]>('world elsewhere');
  const ui = useUi(ctx);
  let showing: Promise<boolean> | undefined;

  /** Most visits never open the screen, so the page fetches it only when it is needed. */
  async function showScreen(): Promise<boolean> {
    if (!ui) return false;
    const { showWorlds } = await import('./screen/worlds.tsx');
    return showWorlds(ctx, ui, saves);
  }

  function show(): Promise<boolean> {
    showing ??= showScreen().finally(() => {
      showing = undefined;
    });
    return showing;
  }

  function serviceFor(user: Owner): Saves {
    const { list, save, open, takeOver, startAfresh, resume, duplicate, rename } = operations;
    return {
      get current() {
        return saver.keeper?.kept;
      },
      get elsewhere() {
        return saver.keeper?.elsewhere;
      },
      list,
      save,
      open,
      takeOver,
      startAfresh,
      resume,
      duplicate,
      rename,
      delete: operations.delete,
      export: operations.export,
      import: operations.import,
      show,
      onChange: (listener) => saver.changed.add(user, listener),
      onElsewhere: (listener) => elsewhereHooks.add(user, listener),
    };
  }

  const saves = serviceFor(ctx);
  ctx.provide(serviceFor);
  chooseFirstWorld(ctx, { library, saver, opener, operations, slot });
  saveFromTimeToTime(ctx, saver);
  addNotices(ctx, saver, saves, storage);
  addCommands(ctx, saves, library, saver);
  if (!canvas || !ui) return;

  saveOnLeaving(ctx, saver);
  // No picture is taken before play, so that code is fetched with the physics. A world is no worse for having none.
  const beginPictures = ctx.guard('pictures', ({ takePictures }: typeof pictures) =>
    takePictures(ctx, canvas, saver, storage),
  );
  ctx.shown
    .then(() => import('./pictures.ts'))
    .then(beginPictures)
    .catch(() => {});
  askAboutOtherTabs(ctx, ui, saves, elsewhereHooks);
  askToPersist(saves);
  const showOrSayWhy = () => attempt(ctx, show);
  if (!options.announce) return;
  const action = { label: 'Worlds', bindings: ['F8', 'PadBack'], contexts: ['play', 'edit'] };
  ctx.input.button('autosave.worlds', action).onPress(showOrSayWhy);
  ui.panel('top-right', () => <button onClick={showOrSayWhy}>Worlds</button>);
});

/** Some browsers ask the player, so this waits until there is a world to keep. A page without HTTPS cannot ask. */
function askToPersist(saves: Saves): void {
  const stopWaiting = saves.onChange(() => {
    if (!saves.current) return;
    stopWaiting();
    navigator.storage?.persist().catch(() => {});
  });
}
