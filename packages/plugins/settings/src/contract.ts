import { GableError, type Values, check, definePlugin, option, service } from '@gable/core';

/** A line of the settings screen. With neither `choices` nor `range`, it is a switch for on and off. */
export interface Row {
  /** What the screen calls it. */
  readonly label: string;
  /** The option that it sets, as `plugin.name`, such as `render.quality`. */
  readonly option: string;
  /** The values to choose from, by their labels. */
  readonly choices?: Values;
  /** The ends and the step of a slider. */
  readonly range?: readonly [min: number, max: number, step: number];
}

/**
 * The `settings` plugin's service. Everything set here takes effect at once, and again at each later start in this
 * browser.
 */
export interface Settings {
  /**
   * Sets some of a plugin's options, and remembers them. On a server only the personal ones take effect.
   *
   * @example
   * ```ts
   * ctx.use(settings).service.keep('camera', { invertY: true });
   * ```
   */
  keep(plugin: string, options: Values): void;
  /** Gives an action other controls, and remembers them. `null` brings back its own. */
  bind(action: string, bindings: readonly string[] | null): void;
  /** Goes back to the config's options and the actions' own bindings. */
  reset(): void;
  /** Shows the settings screen, once its code has been fetched. */
  open(): void;
}

const ROWS: readonly Row[] = [
  { label: 'Quality', option: 'render.quality', choices: { Low: 'low', Medium: 'medium', High: 'high', Auto: 'auto' } },
  { label: 'Shadows', option: 'render.shadows' },
  {
    label: 'See indoors',
    option: 'occlusion.mode',
    choices: { Both: 'hybrid', Roofs: 'region', Peephole: 'shader', Zones: 'zone', Slice: 'slice', Off: 'none' },
  },
  { label: 'First person', option: 'camera.firstPerson' },
  { label: 'View', option: 'camera.view', choices: { Perspective: 'perspective', Isometric: 'isometric' } },
  { label: 'Camera avoids walls', option: 'camera.avoidWalls' },
  { label: 'Look speed', option: 'camera.sensitivity', range: [0.05, 0.8, 0.05] },
  { label: 'Invert looking', option: 'camera.invertY' },
  { label: 'Volume', option: 'audio.volume', range: [0, 1, 0.05] },
  { label: 'Mute', option: 'audio.muted' },
];

function checkRow(name: string, value: unknown): Row {
  const row = check.record(name, value);
  check.keys(name, row, ['label', 'option', 'choices', 'range']);
  check.text(`${name}.label`, row.label);
  const path = check.text(`${name}.option`, row.option);
  if (!/^[^.]+\.[^.]+$/.test(path)) check.refuse(`${name}.option`, 'like "render.quality"', row.option);
  if (row.choices !== undefined && Object.keys(check.record(`${name}.choices`, row.choices)).length === 0)
    throw new GableError(`${name}.choices is empty. Give at least one.`);
  if (row.range !== undefined) check.vector(`${name}.range`, row.range);
  return row as unknown as Row;
}

/** A settings screen for options and key bindings. It keeps the player's choices in `localStorage`. */
export default definePlugin({
  id: 'settings',
  source: import.meta.url,
  optional: ['net'],
  mainService: service<Settings>(),
  options: {
    /** Tells this game's settings from those of others on the same site. By default, the page's path. */
    slot: option.text(''),
    /**
     * The lines of the screen. One whose plugin is not in the build is left out. An option that is listed here is also
     * remembered when a key changes it.
     */
    rows: option.custom(ROWS, (name, value) =>
      check.list(name, value).map((row, index) => checkRow(`${name}[${index}]`, row)),
    ),
    /** The actions that the screen offers to rebind. By default, all that are live in play. */
    actions: option.orNull(
      option.custom<readonly string[]>([], (name, value) =>
        check.list(name, value).map((action) => check.text(`each of ${name}`, action)),
      ),
    ),
  },
});
