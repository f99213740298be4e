import { defineConfig } from '@gable/cli';
import autosave from '@gable/plugin-autosave';
import builder from '@gable/plugin-builder';
import camera from '@gable/plugin-camera';
import character from '@gable/plugin-character';
import commandLine from '@gable/plugin-console';
import cursor from '@gable/plugin-cursor';
import editor from '@gable/plugin-editor';
import minimap from '@gable/plugin-minimap';
import occlusion from '@gable/plugin-occlusion';
import profiler from '@gable/plugin-profiler';
import terrain from '@gable/plugin-terrain';
import vox from '@gable/plugin-vox';
import wireframe from '@gable/plugin-wireframe';
import hints from './src/hints/contract.ts';

const tools = [editor, vox, profiler, commandLine, wireframe];

export default defineConfig({
  map: 'village.gable',
  render: { viewDistance: 220 },
  plugins: [terrain, character, camera, builder, cursor, occlusion, minimap, autosave, hints, ...tools],
  builds: {
    full: {},
    play: { drop: tools, add: [cursor.with({ indicator: 'none' })] },
    minimal: { drop: [...tools, builder, cursor, occlusion, minimap, autosave] },
  },
});
