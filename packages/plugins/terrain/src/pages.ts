/** Hands out runs of pages, first fit, from a space that grows at its end. */
export class Pages {
  /** The page after the last one in use. */
  end = 0;
  /** Gaps before `end`, in order, none touching another. */
  readonly #gaps: { start: number; count: number }[] = [];

  take(count: number): number {
    const index = this.#gaps.findIndex((gap) => gap.count >= count);
    const gap = this.#gaps[index];
    if (!gap) {
      const start = this.end;
      this.end += count;
      return start;
    }
    const { start } = gap;
    gap.start += count;
    gap.count -= count;
    if (gap.count === 0) this.#gaps.splice(index, 1);
    return start;
  }

  release(start: number, count: number): void {
    const gaps = this.#gaps;
    let index = gaps.findLastIndex((gap) => gap.start < start) + 1;
    if (gaps[index]?.start === start + count) count += gaps.splice(index, 1)[0]!.count;
    const before = gaps[index - 1];
    if (before && before.start + before.count === start) {
      index--;
      gaps.splice(index, 1);
      start = before.start;
      count += before.count;
    }
    if (start + count === this.end) this.end = start;
    else gaps.splice(index, 0, { start, count });
  }
}
