/** A binary heap that gives out the item with the least `rank` first. */
export class Heap<Item extends { readonly rank: number }> {
  readonly #items: Item[] = [];

  push(item: Item): void {
    const items = this.#items;
    let index = items.length;
    while (index > 0) {
      const parent = (index - 1) >> 1;
      if (items[parent]!.rank <= item.rank) break;
      items[index] = items[parent]!;
      index = parent;
    }
    items[index] = item;
  }

  pop(): Item | undefined {
    const items = this.#items;
    const first = items[0];
    const last = items.pop();
    if (!last || items.length === 0) return first;
    let index = 0;
    while (index * 2 + 1 < items.length) {
      const left = index * 2 + 1;
      const child = left + 1 < items.length && items[left + 1]!.rank < items[left]!.rank ? left + 1 : left;
      if (items[child]!.rank >= last.rank) break;
      items[index] = items[child]!;
      index = child;
    }
    items[index] = last;
    return first;
  }
}
