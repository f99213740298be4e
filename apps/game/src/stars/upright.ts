import type camera from '@gable/plugin-camera';
import type { Context } from './game.ts';

/** Widens the view on a phone that is held upright, which would else show little more than the player. */
export function widenWhenUpright(ctx: Context): void {
  const upright = matchMedia('(max-aspect-ratio: 3/4)');
  ctx.when<typeof camera>('camera', ({ options: { fov } }, owner) => {
    const fit = () => ctx.plugins.setOptions('camera', { fov: upright.matches ? fov * 1.45 : fov });
    upright.addEventListener('change', fit);
    owner.onDispose(() => {
      upright.removeEventListener('change', fit);
      if (upright.matches) ctx.plugins.setOptions('camera', { fov });
    });
    if (upright.matches) fit();
  });
}
