import { check, definePlugin, option } from '@gable/core';

/** A button on a touch screen. */
export interface TouchButton {
  /** The name of the action that it presses, such as `jump`. */
  readonly action: string;
  /** The text on it. */
  readonly label: string;
}

/**
 * Controls for a touch screen: a stick, buttons, and taps, holds, drags and pinches on the picture. Actions can be
 * bound to controls such as `TouchTap` and `TouchHold`.
 */
export default definePlugin({
  id: 'touch',
  source: import.meta.url,
  options: {
    /** When the stick and the buttons show. With `auto` they do on a touch screen, until a key is pressed. */
    show: option.choice('auto', ['auto', 'always', 'never']),
    /**
     * Up to six buttons, of which the first is the largest. One whose action is not in the build, or not live, is left
     * out.
     */
    buttons: option.custom<readonly TouchButton[]>(
      [
        { action: 'jump', label: 'Jump' },
        { action: 'build', label: 'Build' },
        { action: 'unbuild', label: 'Undo' },
        { action: 'character.sprint', label: 'Sprint' },
        { action: 'character.crouch', label: 'Crouch' },
      ],
      (name, value) =>
        check.list(name, value, 6).map((entry) => {
          const { action, label } = check.record(`each of ${name}`, entry);
          return { action: check.text(`an action in ${name}`, action), label: check.text(`a label in ${name}`, label) };
        }),
    ),
    /** Seconds after which a resting finger is a hold, and no longer a tap. */
    holdTime: option.number(0.5, { min: 0.1, max: 60 }),
  },
});
