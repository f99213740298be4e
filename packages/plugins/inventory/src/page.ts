import { type MainContext, messageOf } from '@gable/core';
import { BlockPictures, computed, signal } from '@gable/ui';
import { Bag } from './components.ts';
import type contract from './contract.ts';
import { type ItemKind, kindFrom } from './kinds.ts';

/** What the page knows of items, as signals that its screens follow. */
export function createPage(ctx: MainContext<typeof contract>) {
  const options = signal({ ...ctx.options });
  const palette = signal(ctx.voxels.palette);
  const defined = signal(ctx.ports.defined.value);
  const bag = signal<typeof Bag.defaults | undefined>(undefined);
  const context = signal(ctx.input.context);
  const device = signal(ctx.input.device);

  /** A kind stays the same object for as long as nothing that it was made from changes, so its pictures are kept. */
  const catalogue = computed(() => ({
    blocks: new Map(palette.value.slice(1).map((block) => [block.name, block])),
    items: new Map([...options.value.items, ...defined.value].map((item) => [item.name, item])),
    kinds: new Map<string, ItemKind>(),
  }));

  function kindOf(name: string): ItemKind {
    const { blocks, items, kinds } = catalogue.value;
    const kind = kinds.get(name) ?? kindFrom(name, items.get(name), blocks.get(name) ?? null, options.value.stack);
    kinds.set(name, kind);
    return kind;
  }

  function refresh(): void {
    const now = ctx.store(Bag).get(ctx.focus() ?? 0);
    if (now?.slots !== bag.value?.slots || now?.selected !== bag.value?.selected) bag.value = now;
    palette.value = ctx.voxels.palette;
    defined.value = ctx.ports.defined.value;
    context.value = ctx.input.context;
    device.value = ctx.input.device;
  }
  ctx.system('receive', refresh);
  ctx.onOptions((now) => {
    options.value = { ...now };
  });

  const hotbar = computed(() => Math.min(options.value.hotbar, options.value.slots));

  function warnOfIcon(address: string, error: unknown): void {
    const item = [...catalogue.value.items.values()].find(({ icon }) => icon === address);
    if (item)
      ctx.notify({
        level: 'warning',
        text: `The icon "${address}" of "${item.name}" is left out. ${messageOf(error)}`,
      });
  }
  const pictures = new BlockPictures(ctx.files, ctx.guard('icon', warnOfIcon));
  return { ctx, options, bag, hotbar, context, device, catalogue, pictures, kindOf, refresh };
}

export type Page = ReturnType<typeof createPage>;
