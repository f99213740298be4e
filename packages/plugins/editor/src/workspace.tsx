import { type Dispose, type Owner, Registry } from '@gable/core';
import { type ComponentChildren, type Ui, type View, signal } from '@gable/ui';
import { GIVES_KEYS_BACK } from './fields.ts';
import type { EditorState } from './state.ts';
import { Heading } from './widgets.tsx';

/** The parts of the top bar from left to right, and then the bar that shows while something is selected. */
export type Group = 'play' | 'history' | 'file' | 'view' | 'map' | 'help' | 'selection';

/** Its functions are called while it is drawn, so it follows the signals that they read. */
export interface BarButton {
  readonly group: Group;
  readonly label: string;
  /** The name of one of `ICONS`, or an SVG path on a square of 24. */
  readonly icon: string;
  /** The tooltip shows the label, the keys and this sentence. */
  readonly hint?: string;
  readonly keys?: readonly string[];
  /** Words beside the icon. */
  readonly text?: string;
  /** It has the accent colour. */
  readonly main?: boolean;
  /** A `GableError` that it throws is shown as a refusal. */
  readonly run: () => unknown;
  readonly pressed?: () => boolean;
  readonly enabled?: () => boolean;
  readonly shown?: () => boolean;
}

export interface SidePanel {
  /** Its name for screen readers, and its title unless `title` gives another. */
  readonly label: string;
  readonly title?: () => string;
  /** It shows while the map is being edited and this is true. */
  readonly shown: () => boolean;
  /** With this it has a Close button. */
  readonly close?: () => unknown;
  readonly View: View;
}

interface SheetOptions {
  readonly wide?: boolean;
  /** Is called by Escape and the Close button in place of closing, for a dialog that its opener closes. */
  readonly cancel?: () => void;
}

/** A list that views can follow. */
function listOf<Item>() {
  const items = signal<readonly Item[]>([]);
  const registry: Registry<Item> = new Registry(() => {
    items.value = registry.items;
  });
  return { items, registry };
}

/** Where the parts of the editor put their buttons, options, panels and dialogs, so that all share one look. */
export class Workspace {
  readonly #owner: Owner;
  readonly #ui: Ui;
  readonly #state: EditorState;
  readonly #buttons = listOf<BarButton>();
  readonly #options = listOf<{ tools: readonly string[]; View: View }>();

  constructor(owner: Owner, ui: Ui, state: EditorState) {
    this.#owner = owner;
    this.#ui = ui;
    this.#state = state;
  }

  buttonsIn(group: Group): BarButton[] {
    return this.#buttons.items.value.filter((button) => button.group === group && (button.shown?.() ?? true));
  }

  optionsOf(tool: string): View[] {
    return this.#options.items.value.filter(({ tools }) => tools.includes(tool)).map(({ View }) => View);
  }

  addButton(button: BarButton): Dispose {
    return this.#buttons.registry.add(this.#owner, button);
  }

  /** Adds fields to the bar of options, for while one of these tools is chosen. */
  addToolOptions(tools: readonly string[], View: View): Dispose {
    return this.#options.registry.add(this.#owner, { tools, View });
  }

  /** Adds a panel at the right, beside which the map can still be edited. */
  addSidePanel({ label, title, shown, close, View }: SidePanel): Dispose {
    const Side = () => {
      if (!this.#state.editing.value || !shown()) return null;
      return (
        <section class="editor side" aria-label={label} {...GIVES_KEYS_BACK}>
          <Heading title={title?.() ?? label} close={close} />
          <View />
        </section>
      );
    };
    return this.#ui.panel('right', Side, { label });
  }

  /** Covers the editor until Escape, the Close button or a call of `close`, which is also the result. */
  openDialog(
    label: string,
    View: (props: { close: () => void }) => ComponentChildren,
    options: SheetOptions = {},
  ): Dispose {
    const cancel = () => (options.cancel ?? close)();
    const Sheet = () => (
      <div class={options.wide ? 'editor sheet wide' : 'editor sheet'}>
        <View close={close} />
        <Heading title={label} close={cancel} />
      </div>
    );
    const close = this.#ui.dialog(Sheet, { label, cancel });
    return close;
  }
}
