const SMALLEST = 0.001;
const STEP = Math.log(1.01);
const BUCKETS = 1900;

/** Percentiles of durations in milliseconds, to within 1%, in constant memory. */
export class Histogram {
  count = 0;
  max = 0;
  total = 0;
  readonly #buckets = new Uint32Array(BUCKETS);

  add(value: number): void {
    const bucket = value < SMALLEST ? 0 : Math.round(Math.log(value / SMALLEST) / STEP) + 1;
    this.#buckets[Math.min(bucket, BUCKETS - 1)]!++;
    this.count++;
    this.total += value;
    this.max = Math.max(this.max, value);
  }

  /** `outOf` is the number of frames; those with no sample took no time. */
  percentile(share: number, outOf = this.count): number {
    let wanted = Math.ceil(share * outOf) - (outOf - this.count) - this.#buckets[0]!;
    let bucket = 0;
    while (wanted > 0) {
      bucket++;
      wanted -= this.#buckets[bucket]!;
    }
    return bucket === 0 ? 0 : Math.min(this.max, SMALLEST * Math.exp((bucket - 1) * STEP));
  }
}
