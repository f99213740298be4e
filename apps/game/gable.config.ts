import { defineConfig } from '@gable/cli';
import audio from '@gable/plugin-audio';
import autosave from '@gable/plugin-autosave';
import builder from '@gable/plugin-builder';
import camera from '@gable/plugin-camera';
import character from '@gable/plugin-character';
import commandLine from '@gable/plugin-console';
import cursor from '@gable/plugin-cursor';
import editor from '@gable/plugin-editor';
import gamepad from '@gable/plugin-gamepad';
import horizon from '@gable/plugin-horizon';
import lights from '@gable/plugin-lights';
import minimap from '@gable/plugin-minimap';
import models from '@gable/plugin-models';
import navigation from '@gable/plugin-navigation';
import occlusion from '@gable/plugin-occlusion';
import online, { PLAYER_COLOURS } from '@gable/plugin-online';
import profiler from '@gable/plugin-profiler';
import schematic from '@gable/plugin-schematic';
import settings from '@gable/plugin-settings';
import terrain from '@gable/plugin-terrain';
import touch from '@gable/plugin-touch';
import underwater from '@gable/plugin-underwater';
import vox from '@gable/plugin-vox';
import wireframe from '@gable/plugin-wireframe';
import worldgen from '@gable/plugin-worldgen';
import hunt from './src/hunt/contract.ts';
import stars from './src/stars/contract.ts';
import villagers from './src/villagers/contract.ts';

const tools = [editor, schematic, profiler, commandLine, wireframe, worldgen, horizon];
const actions = [
  'move.up',
  'move.down',
  'move.left',
  'move.right',
  'jump',
  'build',
  'unbuild',
  'camera.left',
  'camera.right',
  'camera.closer',
  'camera.further',
  'camera.view',
  'camera.firstPerson',
  'stars.pause',
];
const heroes = PLAYER_COLOURS.map((_, number) => (number === 0 ? 'models/hero.glb' : hunt.asset(`hero-${number}.glb`)));

export default defineConfig({
  map: 'village.gable',
  render: { quality: 'auto', viewDistance: 280 },
  physics: { layers: ['villager'], ignore: [['villager', 'default']] },
  plugins: [
    ...[terrain, lights.with({ indoors: 0.3 }), underwater, models.with({ voxelSize: 1 / 8 }), vox, audio],
    ...[
      character.with({ model: 'models/hero.glb' }),
      camera.with({ distance: 17, extraBindings: true }),
      builder,
      cursor,
      occlusion,
      minimap,
    ],
    ...[
      gamepad,
      touch.with({
        buttons: [
          { action: 'jump', label: 'Jump' },
          { action: 'build', label: 'Build' },
        ],
      }),
    ],
    ...[settings.with({ actions }), autosave.with({ announce: false }), stars],
    // The villagers keep to the paths, where those are not far out of their way, and off the keeper's bricks.
    ...[navigation.with({ costs: { meadow: 2.5, grass: 2.5, brick: 20 } }), villagers],
    ...[editor.with({ inPlay: false, editButton: false }), schematic, profiler, commandLine, wireframe],
    ...[worldgen, horizon],
  ],
  builds: {
    full: {},
    play: { drop: tools, add: [cursor.with({ indicator: 'none' })] },
    minimal: {
      drop: [
        ...tools,
        stars,
        villagers,
        navigation,
        builder,
        cursor,
        occlusion,
        minimap,
        autosave,
        lights,
        underwater,
        models,
        vox,
        audio,
        gamepad,
        touch,
        settings,
      ],
    },
    endless: {
      map: 'endless.gable',
      render: { viewDistance: 512 },
      drop: [stars, villagers],
      add: [autosave.with({ slot: 'endless', announce: true }), editor.with({ inPlay: true, editButton: true })],
    },
    mountains: {
      map: 'mountains.gable',
      render: { viewDistance: 4096 },
      drop: [stars, villagers],
      add: [autosave.with({ slot: 'mountains', announce: true }), editor.with({ inPlay: true, editButton: true })],
    },
    together: {
      drop: [stars],
      add: [online.with({ button: false, models: heroes }), hunt, autosave.with({ slot: 'together' })],
    },
  },
});
