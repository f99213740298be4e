import type { Owner } from '@gable/core';

/** GL objects by owner. A lost context takes them all with it, so each is made again when it is next asked for. */
export class Resources {
  readonly #gl: WebGL2RenderingContext;
  #generation = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  lose(): void {
    this.#generation++;
  }

  add<T>(
    owner: Owner,
    create: (gl: WebGL2RenderingContext) => T,
    destroy: (gl: WebGL2RenderingContext, value: T) => void,
  ): () => T {
    let made: { value: T; generation: number } | undefined;
    owner.onDispose(() => {
      if (made?.generation === this.#generation) destroy(this.#gl, made.value);
    });
    return () => {
      if (made?.generation !== this.#generation) made = { value: create(this.#gl), generation: this.#generation };
      return made.value;
    };
  }
}
