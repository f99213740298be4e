/** No model is fetched before the first picture, so the code that meshes and draws them waits for it too. */
export { drawModels } from './draw.ts';
export { measured } from './loaded.ts';
export { meshVoxels, placeholder } from './voxels.ts';
