import { type Component, type Dispose, type Entity, type Owner, Registry, type StoreReader } from '@gable/core';

interface Replacer {
  readonly draws: (entity: Entity) => boolean;
  /** The components that its answers depend on, if it has said. */
  readonly dependsOn: readonly Component[] | undefined;
}

/** The plugins that draw some entities themselves, and what tells when their answers may have changed. */
export class Replacers {
  /** One for each component that an answer has ever depended on. */
  readonly readers: StoreReader[] = [];
  readonly #followed = new Set<string>();
  readonly #changes: (component: Component) => StoreReader;
  readonly #replacers = new Registry<Replacer>(() => {
    this.#cameOrWent = true;
  });
  #cameOrWent = false;

  constructor(changes: (component: Component) => StoreReader) {
    this.#changes = changes;
  }

  add(owner: Owner, draws: (entity: Entity) => boolean, dependsOn?: readonly Component[]): Dispose {
    for (const component of dependsOn ?? []) {
      if (this.#followed.has(component.name)) continue;
      this.readers.push(this.#changes(component));
      this.#followed.add(component.name);
    }
    // It can be asked about every entity, which is too often to time.
    function guarded(entity: Entity): boolean {
      try {
        return draws(entity);
      } catch (error) {
        owner.fail('replaces', error);
        return false;
      }
    }
    return this.#replacers.add(owner, { draws: guarded, dependsOn });
  }

  replaces(entity: Entity): boolean {
    for (const { draws } of this.#replacers.items) if (draws(entity)) return true;
    return false;
  }

  /** Whether any answer may have changed since the last call, in a way that the readers do not show. */
  takeDoubt(): boolean {
    const cameOrWent = this.#cameOrWent;
    this.#cameOrWent = false;
    return cameOrWent || this.#replacers.items.some(({ dependsOn }) => !dependsOn);
  }
}
