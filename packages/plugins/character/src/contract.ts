import {
  type Entity,
  type Vec3,
  check,
  component,
  definePlugin,
  layerNames,
  option,
  physics,
  port,
  service,
} from '@gable/core';
import type { Arrival, Characters, Crush } from './service.ts';
import { Stunned } from './stun.ts';
import { TUNING, type Tuning } from './tuning-options.ts';

export type { Arrival, CharacterState, Characters, Crush } from './service.ts';
export { TUNING, type Tuning } from './tuning-options.ts';

/**
 * The state of a character's controller. Read it through the service's `stateOf`, and change it through its other
 * calls. The entity's `Transform` is the middle of its body, and not its feet.
 */
export const Character = component(
  'Character',
  {
    /** The velocity that it tries to have along X, in cells a second. */
    vx: 0,
    /** Its velocity upwards, in cells a second. */
    vy: 0,
    /** The velocity that it tries to have along Z, in cells a second. */
    vz: 0,
    /** 1 while it stands on something. */
    grounded: 0,
    /** The X of the direction that it is steered in, from -1 to 1. */
    steerX: 0,
    /** The Z of that direction. */
    steerZ: 0,
    /** The cells a second that it really went along X, which against a wall is less than `vx`. */
    paceX: 0,
    /** The cells a second that it really went along Z. */
    paceZ: 0,
    /** The X of the direction that it faces, which has a length of 1. */
    facingX: 0,
    /** The Z of that direction. */
    facingZ: 1,
    /** 1 while `face` holds that direction. Otherwise it follows the steering. */
    facingHeld: 0,
    /** Ticks for which a knock still carries it. */
    reeling: 0,
    /** 1 while it is told to sprint. */
    sprintHeld: 0,
    /** 1 while it is told to crouch. */
    crouchHeld: 0,
    /** The share of its height that its body has: 1 when it stands, and `crouchScale` when it crouches. */
    stature: 1,
    /** 1 while its jump button is held. */
    jumpHeld: 0,
    /** 1 on the way up in a jump, which letting go of the button cuts short. */
    rising: 0,
    /** Ticks for which a press of the jump button is still remembered. */
    buffered: 0,
    /** Ticks for which a jump still counts as from the ground. */
    coyote: 0,
    /** The jumps that it has made in the air since it left the ground. */
    airJumpsUsed: 0,
    /** The moving body that it stands on, or 0. */
    ground: 0,
    /** The X of the spot that it stands on, along that body's own axes. */
    groundX: 0,
    /** The Y of that spot. */
    groundY: 0,
    /** The Z of that spot. */
    groundZ: 0,
    /** The X of the velocity of the body that it stands on, or last left. `vx` does not include it. */
    driftX: 0,
    /** The Y of that velocity. In the air, `vy` includes it. */
    driftY: 0,
    /** The Z of that velocity. `vz` does not include it. */
    driftZ: 0,
    /** 1 in a liquid that is too deep to wade in. */
    swimming: 0,
    /** 1 while it is steered up a ladder. */
    climbing: 0,
    /** 1 while it is steered up a bank out of a liquid. */
    hauling: 0,
    /** 1 if something pushed it in its last turn. Other characters then make way for it. */
    pushed: 0,
    /** The body that is crushing it, or 0. */
    crusher: 0,
    /** The X of the way that this body pushed, along the body's own axes. */
    crushX: 0,
    /** The Y of that push. */
    crushY: 0,
    /** The Z of that push. */
    crushZ: 0,
    /** Its Transform's `jumps` when it last moved. Any other number means that it has been teleported since. */
    put: -1,
    /** The X of the place where its feet go after a fall out of the world. */
    homeX: 0,
    /** The Y of that place. */
    homeY: 0,
    /** The Z of that place. */
    homeZ: 0,
    /** The values that it has in place of the plugin's options, or `null`. */
    tuning: null as Partial<Tuning> | null,
  },
  { replicated: true, saved: true, motion: true },
);

/**
 * Gives one character a look of its own, in place of the plugin's options. Add it in the worker.
 *
 * @example
 * ```ts
 * // In a worker half:
 * ctx.store(Outfit).add(entity, { colour: rgb('#7a3fa0'), model: 'models/witch.glb' });
 * ```
 */
export const Outfit = component(
  'Outfit',
  {
    /** The colour of its figure's tunic, from `rgb`. */
    colour: 0x4c9f70,
    /** With the `models` plugin: its model, which is drawn as the option `model` is. With none, it is a figure. */
    model: '',
  },
  { replicated: true, saved: true },
);

/** The feet of a body with its middle there. Rounded, so that feet on a cell are never a hair inside it. */
export const feetOf = ([x, y, z]: Vec3, height: number): Vec3 => [
  x,
  Math.round((y - height / 2) * 2 ** 30) / 2 ** 30,
  z,
];

function checkTexts(name: string, value: unknown): Record<string, string> {
  const entries = Object.entries(check.record(name, value));
  return Object.fromEntries(entries.map(([key, text]) => [key, check.text(`${name}.${key}`, text)]));
}

/**
 * Gives each player a character that walks, jumps, swims and climbs, and lets other plugins make more. It appears at
 * the map's `spawn` marker when a map is opened to be played.
 */
export default definePlugin({
  id: 'character',
  source: import.meta.url,
  optional: ['models'],
  components: [Character, Stunned, Outfit],
  options: {
    ...TUNING,
    /** Lets players sprint, with the action `character.sprint`: Shift, a press of the left stick, or a touch button. */
    canSprint: option.boolean(false),
    /** Lets players crouch, with the action `character.crouch`: Z, the left trigger, or a touch button. */
    canCrouch: option.boolean(false),
    /** Draws each character as a small figure. Switch it off to draw your own. */
    figure: option.boolean(true),
    /** The colour of the tunic of the player's figure. */
    colour: option.colour('#e4572e'),
    /** With the `models` plugin: a model to draw in the figure's place. It faces +Z and stands on its origin. */
    model: option.orNull(option.text('')),
    /** How tall that model is in its own units. It is scaled from that to the character's height. */
    modelHeight: option.number(1.8, { min: 0.001, max: 10_000 }),
    /** The name of the model's animation for standing still. */
    idleClip: option.text('idle'),
    /** The name of its animation for walking, which plays faster and slower with the character's speed. */
    walkClip: option.text('walk'),
    /** The name of its animation for rising through the air. */
    jumpClip: option.text('jump'),
    /** The name of its animation for falling. */
    fallClip: option.text('fall'),
    /** What every character's model holds: the source of a model for each name of a bone. By default nothing. */
    holds: option.custom<Readonly<Record<string, string>>>({}, checkTexts),
    /** For each name of an action, a clip that a player's model plays once when they press it. By default none. */
    actionClips: option.custom<Readonly<Record<string, string>>>({}, checkTexts),
    /** Those clips move only this bone and the ones below it, so that the legs go on walking. By default they move all. */
    actionBone: option.text(''),
  },
  checkOptions({ layer }, optionsOf) {
    check.choice('character.layer', layer, layerNames(optionsOf(physics)));
  },
  ports: {
    /** Makes the sender's character, if they have none, at the map's `spawn` marker or else on open ground. */
    enter: port.command(),
    /** Puts the feet of the sender's character at a place, and makes the character if they have none. */
    teleport: port.request<Vec3>(),
    /** A character has jumped, landed or respawned. */
    moved: port.event<{
      /** The character. */
      entity: Entity;
      /** What it did. */
      how: 'jumped' | 'landed' | 'respawned';
    }>(),
    /** Sent when a character begins to be crushed. In the worker, use the service's `onCrushed`. */
    crushed: port.event<Crush>(),
    /**
     * Sent when a player's character has been made, and in the first tick of a world that came with one. In the worker,
     * use the service's `onAppeared`.
     */
    appeared: port.event<Arrival>(),
  },
  workerService: service<Characters>(),
});
