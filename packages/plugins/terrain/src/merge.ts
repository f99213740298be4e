/** Greedy merging of faces into quads. The state is at module level, so that meshing allocates only its result. */

/** For each slice of a chunk and each row in it, a bit for each face that waits to be merged. */
export const rows = new Int32Array(32 * 32);
/** Each waiting face's second word, at `slice << 10 | row << 5 | bit`. Faces merge when these are equal. */
export const looks = new Int32Array(32 * 32 * 32);

/** For each slice, a bit for each row that holds any. Looping over bits spares the branches that no processor can predict. */
export const busy = new Int32Array(32);

let words = new Uint32Array(2 ** 16);
let size = 0;

export const quadCount = (): number => size >> 1;

export function takeQuads(): Uint32Array {
  const quads = words.slice(0, size);
  size = 0;
  return quads;
}

/** Makes room for as many quads as one face of a chunk can give. */
export function reserve(quads = 32 ** 3): void {
  if (size + quads * 2 <= words.length) return;
  const larger = new Uint32Array((size + quads * 2) * 2);
  larger.set(words);
  words = larger;
}

export function addQuad(place: number, look: number): void {
  reserve(1);
  words[size++] = place;
  words[size++] = look;
}

/** Empties `rows` into quads. `slices` has a bit for each slice that holds any. A row runs along `v`, rows along `u`. */
export function mergeFaces(face: number, slices: number): void {
  reserve();
  const out = words;
  let at = size;
  const axis = face >> 1;
  const sliceShift = axis * 5;
  const rowShift = axis === 0 ? 10 : 0;
  const bitShift = axis === 1 ? 10 : 5;
  for (; slices !== 0; slices &= slices - 1) {
    const slice = 31 - Math.clz32(slices & ~(slices - 1));
    const base = (face << 15) | (slice << sliceShift);
    const end = (slice << 5) + 32;
    for (let left = busy[slice]!; left !== 0; left &= left - 1) {
      const index = (slice << 5) | (31 - Math.clz32(left & ~(left - 1)));
      let bits = rows[index]!;
      if (bits === 0) continue;
      rows[index] = 0;
      do {
        const bit = 31 - Math.clz32(bits & ~(bits - 1));
        const first = (index << 5) | bit;
        const look = looks[first]!;
        let length = 1;
        for (let ahead = (bits >>> bit) >>> 1; ahead & 1 && looks[first + length] === look; ahead >>>= 1) length++;
        const run = (-1 >>> (32 - length)) << bit;
        bits &= ~run;

        let next = index + 1;
        widen: for (; next < end && (rows[next]! & run) === run; next++) {
          for (let i = (next << 5) | bit, stop = i + length; i < stop; i++) if (looks[i] !== look) break widen;
          rows[next]! &= ~run;
        }
        out[at++] =
          base | ((index & 31) << rowShift) | (bit << bitShift) | ((next - index - 1) << 19) | ((length - 1) << 24);
        out[at++] = look;
      } while (bits !== 0);
    }
    busy[slice] = 0;
  }
  size = at;
}
