import { signal } from '@gable/ui';

export interface FieldValues {
  readonly depth: number;
  readonly name: string;
  readonly size: number;
}

const DEFAULTS: FieldValues = { depth: 1, name: '', size: 5 };
/** A cylinder that is one cell deep is only a disc. */
const DEFAULTS_OF_TOOLS = new Map<string, Partial<FieldValues>>([['cylinder', { depth: 5 }]]);

/** The toolbar's Depth, Name and Size. Each tool has values of its own, and the signals hold those of the chosen one. */
export class ToolFields {
  readonly depth = signal(DEFAULTS.depth);
  readonly name = signal(DEFAULTS.name);
  readonly size = signal(DEFAULTS.size);
  #tool = '';
  #byTool = new Map<string, FieldValues>();
  /** What was set for every tool. */
  #shared: Partial<FieldValues> = {};

  /** Another tool has been chosen. */
  follow(tool: string): void {
    this.#store();
    this.#tool = tool;
    this.#show();
  }

  /** For the console, where a value may be given before its tool is chosen. */
  setForAll(values: Partial<FieldValues>): void {
    this.#store();
    this.#shared = { ...this.#shared, ...values };
    for (const [tool, own] of this.#byTool) this.#byTool.set(tool, { ...own, ...values });
    this.#show();
  }

  reset(): void {
    this.#byTool = new Map();
    this.#shared = {};
    this.#show();
  }

  /** Notes every tool's values, and returns what gives them back. */
  keep(): (fields: ToolFields) => void {
    this.#store();
    const byTool = new Map(this.#byTool);
    const shared = this.#shared;
    return (fields) => {
      fields.#byTool = new Map(byTool);
      fields.#shared = shared;
      fields.#show();
    };
  }

  #store(): void {
    this.#byTool.set(this.#tool, { depth: this.depth.peek(), name: this.name.peek(), size: this.size.peek() });
  }

  #show(): void {
    const values = this.#byTool.get(this.#tool) ?? {
      ...DEFAULTS,
      ...DEFAULTS_OF_TOOLS.get(this.#tool),
      ...this.#shared,
    };
    this.depth.value = values.depth;
    this.name.value = values.name;
    this.size.value = values.size;
  }
}
