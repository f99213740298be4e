import { type Dispose, type PlayerId, check, component, definePlugin, option, port, service } from '@gable/core';
import { net } from '@gable/net';

/** Marks the entity that a player plays, which is normally their character. Every page has it for every player. */
export const Avatar = component(
  'online.Avatar',
  {
    /** The id of the player. */
    player: '',
    /** The entity's whole height, in cells. Its `Transform` is its centre. */
    height: 1.8,
  },
  { replicated: true },
);

/** The default of the option `colours`. */
export const PLAYER_COLOURS: readonly string[] = [
  '#e4572e',
  '#3d8bfd',
  '#f2c230',
  '#a567f0',
  '#2fc4b2',
  '#f277b5',
  '#8fd14f',
  '#eef0f4',
];

/**
 * The `online` plugin's service on the main thread. It opens the plugin's screens, which do nothing without a page. For
 * the members, the chat and the state of the connection, use the `Network` of `@gable/net`.
 *
 * @example
 * ```tsx
 * const together = ctx.use(online).service;
 * useUi(ctx)?.panel('top-left', () => <button onClick={together.show}>Friends</button>);
 * ```
 */
export interface Online {
  /** Whether a server has answered. It is false at first, and stays so on a static host. */
  readonly available: boolean;
  /** The address that brings a friend into the world that has been joined. It holds no key and no token. */
  readonly link: string | undefined;
  /** Calls `listener` when `available` or `link` has changed. */
  onChange(listener: () => unknown): Dispose;
  /** Shows the screen that creates and joins worlds. In a world, it shows the link and the list of players. */
  show(): void;
  /** In a world, lets the player write a line of chat. */
  showChat(): void;
  /** Takes the player into a world as its link would: it asks a newcomer's name, and explains a refusal. */
  invite(world: string): void;
  /** Leaves the world. With `autosave`, the world that was played alone before it comes back. */
  leave(): Promise<void>;
  /** The colour of a player's name and tunic, as `#rrggbb`. */
  colourOf(player: PlayerId): string;
  /**
   * Supplies what the game's own authentication on the server is given. `provide` is called before each attempt to
   * create or join a world, and may return a promise. If it throws a `GableError`, the player is shown the message. Call
   * this in your setup, so that it also holds for a link.
   */
  setCredentials(provide: () => unknown): Dispose;
}

function checkAddress(name: string, value: unknown): string {
  const address = check.text(name, value);
  if (/^https?:\/\/\S+$/.test(address)) return address;
  return check.refuse(name, 'an address that begins with http:// or https://', value);
}

function checkColours(name: string, value: unknown): readonly string[] {
  const colours = check.list(name, value).map((colour) => check.colour(`Each of ${name}`, colour));
  check.integer(`The number of ${name}`, colours.length, 1);
  return colours;
}

function checkTexts(name: string, value: unknown): readonly string[] {
  return check.list(name, value).map((text) => check.text(`Each of ${name}`, text));
}

/**
 * Lets people play together on a server that `gable serve` runs. It has the screens that create and join a world, name
 * labels, chat, and the list of players. A page whose address has `?world=ID` joins that world.
 *
 * On a page it defines the action `online.chat`, which is bound to `KeyT`, and `online.menu`, which does as the
 * service's `show`. That is bound to `F9`, and with the option `button` also to `PadStart`.
 */
export default definePlugin({
  id: 'online',
  source: import.meta.url,
  requires: [net],
  optional: ['character', 'camera', 'autosave', 'minimap'],
  components: [Avatar],
  mainService: service<Online>(),
  personal: ['server', 'button', 'labels'],
  options: {
    /** The server's address, such as `https://play.example.com`. With `null` it is where the page came from. */
    server: option.orNull(option.custom('', checkAddress)),
    /** Shows a "Play together" button once a server has answered. Switch it off if your own menu offers that. */
    button: option.boolean(true),
    /** Shows the other players' names over their heads. */
    labels: option.boolean(true),
    /** The players' colours. No two players have the same one until all are taken. The first is the host's. */
    colours: option.custom(PLAYER_COLOURS, checkColours),
    /**
     * With the `models` plugin: a character's model for each of `colours`, in the same order. By default there are none,
     * and a figure gets a tunic of its player's colour. A character that your game has given an `Outfit` keeps it.
     */
    models: option.custom<readonly string[]>([], checkTexts),
  },
  ports: {
    /** For each player, which of the option `colours` is theirs. */
    colours: port.state<Readonly<Record<PlayerId, number>>>({}),
  },
});
