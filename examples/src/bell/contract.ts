import { type Vec3, definePlugin, port } from '@gable/core';
import audio from '@gable/plugin-audio';
import models from '@gable/plugin-models';

/** A bell on a plinth. The plugin ships its own model, sound, texture and icon. */
export default definePlugin({
  id: 'bell',
  source: import.meta.url,
  requires: [audio, models],
  assets: './assets',
  ports: { place: port.request<Vec3>() },
});
