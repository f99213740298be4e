import { type Block, type Dispose, GableError, type Owner, Registry, check, suggest } from '@gable/core';
import { type ItemDefinition, type ItemKind, checkItem, itemOfBlock, kindFrom } from '../kinds.ts';
import { type Stack, checkStack } from '../stacks.ts';
import type { InventoryContext } from './context.ts';

/** The kinds of item: those of the option, those that plugins define, and the blocks. */
export class Catalogue {
  readonly #ctx: InventoryContext;
  readonly #defined = new Registry<ItemDefinition>();

  constructor(ctx: InventoryContext) {
    this.#ctx = ctx;
    ctx.system('publish', () => {
      if (ctx.ports.defined.value !== this.#defined.items) ctx.ports.defined.set(this.#defined.items);
    });
  }

  define = (owner: Owner, item: ItemDefinition): Dispose => this.#defined.add(owner, checkItem(item));

  kindOf = (name: string): ItemKind => {
    const { grid, options } = this.#ctx;
    const isIt = (item: ItemDefinition) => item.name === name;
    const definition = this.#defined.items.findLast(isIt) ?? options.items.find(isIt);
    const index = grid.palette.find(check.text('item', name));
    return kindFrom(name, definition, index ? grid.palette.blocks[index]! : null, options.stack);
  };

  /** Checks items that are new to the game. A block such as `ladder` joins the palette, and a rotation is dropped. */
  checkNew(value: unknown): Stack {
    const stack = checkStack('the stack', value);
    if (this.#defined.items.concat(this.#ctx.options.items).some(({ name }) => name === stack.item)) return stack;
    return { ...stack, item: itemOfBlock(this.#blockNamed(stack.item)) };
  }

  /** Finds a block, and adds it to the palette if any world can have it, as with `ladder` and colours. */
  resolveBlock(name: string): Block | undefined {
    const { grid, voxels } = this.#ctx;
    try {
      const index = voxels.resolve(name);
      return index > 0 ? grid.palette.blocks[index] : undefined;
    } catch (error) {
      if (error instanceof GableError) return undefined;
      throw error;
    }
  }

  #blockNamed(name: string): Block {
    const { grid, options } = this.#ctx;
    const block = this.resolveBlock(name);
    if (block) return block;
    const all = [...this.#defined.items, ...options.items, ...grid.palette.blocks.slice(1)];
    const names = all.map((one) => one.name);
    throw new GableError(`There is no item or block "${name}". ${suggest(name, names)}`);
  }
}
