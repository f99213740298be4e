import { definePlugin } from '@gable/core';
import editor from '@gable/plugin-editor';

/** An editor tool that builds a ball of voxels. */
export default definePlugin({ id: 'ball-tool', source: import.meta.url, requires: [editor] });
