const NAMES = ['rain', 'jump-pad', 'lift', 'explosion', 'door', 'wanderer', 'day-night', 'ball-tool', 'cellar'];
export const EXAMPLES = Object.fromEntries(
  await Promise.all(
    NAMES.map(async (name) => [name, (await import(`../../examples/dist/${name}/contract.js`)).default]),
  ),
);
