import type { Component } from '../ecs/component.ts';
import { suggest } from '../errors.ts';
import type { UnheardAction } from '../exchange/protocol.ts';
import type { DefinedActions } from '../input/input.ts';

/** Tells a plugin's author of mistakes that stop nothing and would otherwise go unseen. Each is told once. */
export class Warnings {
  readonly #tell: (text: string) => void;
  readonly #told = new Set<string>();

  constructor(tell: (text: string) => void) {
    this.#tell = tell;
  }

  warn(text: string): void {
    if (this.#told.has(text)) return;
    this.#told.add(text);
    this.#tell(text);
  }

  mirrorWritten(plugin: string | undefined, { name }: Component): void {
    this.warn(
      `${plugin === undefined ? 'Code' : `Plugin "${plugin}"`} changes the replicated component "${name}" on the main ` +
        'thread. The worker never sees that, and its next change overwrites it. Send it a command, and make the change there.',
    );
  }

  /** It is no mistake if the action is defined, and has only not been used yet. */
  actionRead({ plugin, name, as }: UnheardAction, { buttons, vectors }: DefinedActions): void {
    const defined = as === 'button' ? buttons : vectors;
    if (defined.has(name)) return;
    const fix =
      as === 'button'
        ? `Define it in a main half with ctx.input.button("${name}").`
        : `Define it in a main half's setup with ctx.input.send("${name}", ZERO).`;
    const kind = as === 'button' ? 'action' : 'direction';
    this.warn(
      `Plugin "${plugin}" reads the ${kind} "${name}", which nobody has defined. ${suggest(name, defined)} ${fix}`,
    );
  }
}
