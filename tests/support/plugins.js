import audio from '@gable/plugin-audio';
import autosave from '@gable/plugin-autosave';
import builder from '@gable/plugin-builder';
import camera from '@gable/plugin-camera';
import character from '@gable/plugin-character';
import commandLine from '@gable/plugin-console';
import cursor from '@gable/plugin-cursor';
import editor from '@gable/plugin-editor';
import gamepad from '@gable/plugin-gamepad';
import health from '@gable/plugin-health';
import horizon from '@gable/plugin-horizon';
import inventory from '@gable/plugin-inventory';
import levels from '@gable/plugin-levels';
import lights from '@gable/plugin-lights';
import minimap from '@gable/plugin-minimap';
import mining from '@gable/plugin-mining';
import models from '@gable/plugin-models';
import occlusion from '@gable/plugin-occlusion';
import particles from '@gable/plugin-particles';
import pointing from '@gable/plugin-pointing';
import profiler from '@gable/plugin-profiler';
import schematic from '@gable/plugin-schematic';
import settings from '@gable/plugin-settings';
import terrain from '@gable/plugin-terrain';
import touch from '@gable/plugin-touch';
import underwater from '@gable/plugin-underwater';
import vox from '@gable/plugin-vox';
import wireframe from '@gable/plugin-wireframe';
import worldgen from '@gable/plugin-worldgen';
import bad from '../fixtures/plugins/bad/contract.js';
import follower from '../fixtures/plugins/follower/contract.js';
import script from '../fixtures/plugins/script/contract.js';

/** These would change what other tests see, or slow each page's start, so their own tests add them. */
const APART = [health, particles, pointing, inventory, mining];

export const BUNDLED = [
  terrain,
  character,
  camera,
  builder,
  cursor,
  occlusion,
  editor,
  minimap,
  vox,
  autosave,
  profiler,
  commandLine,
  wireframe,
  ...[audio, gamepad, horizon, levels, lights, models, schematic, settings, touch, underwater, worldgen],
  ...APART,
];

/** The tests keep the game paused, and the sign would be in all their pictures. */
const withoutSign = (plugin) => (plugin === profiler ? profiler.with({ pauseSign: false }) : plugin);
const usual = BUNDLED.filter((plugin) => !APART.includes(plugin));
export const EVERYTHING = [...usual.map(withoutSign), script, bad, follower];
