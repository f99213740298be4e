import { check, definePlugin, option } from '@gable/core';

export interface TouchButton {
  readonly action: string;
  readonly label: string;
}

export default definePlugin({
  id: 'touch',
  source: import.meta.url,
  options: {
    /** `auto` shows the stick and the buttons on a touch screen, until a key is pressed. */
    show: option.choice('auto', ['auto', 'always', 'never']),
    /** The first is the largest. One whose action is not in the build, or not live, is left out. */
    buttons: option.custom<readonly TouchButton[]>(
      [
        { action: 'jump', label: 'Jump' },
        { action: 'build', label: 'Build' },
        { action: 'unbuild', label: 'Undo' },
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
