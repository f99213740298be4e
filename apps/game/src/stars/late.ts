/** The parts that the first picture does not need. Their code is fetched with the physics. */
export { celebrate } from './festival.ts';
export { showHud } from './hud.tsx';
export { playSounds } from './sounds.ts';
