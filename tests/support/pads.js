/** The browser's list of pads is replaced by one that the test can plug into. */
export const fakePads = (page) =>
  page.addInitScript(() => {
    window.pads = [null];
    navigator.getGamepads = () => window.pads;
    window.plug = (mapping = 'standard') => {
      window.pads = [
        null,
        {
          id: 'Test pad',
          mapping,
          connected: true,
          axes: [0, 0, 0, 0],
          buttons: Array.from({ length: 17 }, () => ({ value: 0 })),
        },
      ];
      window.dispatchEvent(new Event('gamepadconnected'));
    };
  });

const BUTTONS = {
  A: 0,
  B: 1,
  X: 2,
  Y: 3,
  LB: 4,
  RB: 5,
  LT: 6,
  RT: 7,
  Back: 8,
  Start: 9,
  Up: 12,
  Down: 13,
  Left: 14,
  Right: 15,
};

/** Plugs a pad into a page that was opened with `fakePads`. Each change waits until the game has read it. */
export async function plugPad({ page, drawn }) {
  const set = (change, given) => page.evaluate(change, given).then(drawn);
  const hold = (name, value) =>
    set(
      ([index, to]) => {
        window.pads[1].buttons[index].value = to;
      },
      [BUTTONS[name], value],
    );
  await set(() => window.plug());
  return {
    set,
    hold,
    tilt: (...axes) =>
      set((given) => {
        window.pads[1].axes = given;
      }, axes),
    async press(...names) {
      for (const name of names) {
        await hold(name, 1);
        await hold(name, 0);
      }
    },
  };
}
