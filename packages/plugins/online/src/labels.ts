import { type Dispose, type Entity, type PlayerId, Pose, type Vec3 } from '@gable/core';
import { type Ui, effect } from '@gable/ui';
import { avatarsByPlayer } from './avatars.ts';
import type { Context } from './context.ts';
import { Avatar } from './contract.ts';
import type { Standing } from './standing.ts';

/** Cells between the top of a player's body and their name. */
const ABOVE = 0.35;

/** Shows the name of each other player over their head, on their colour. */
export function labelPlayers(ctx: Context, ui: Ui, standing: Standing): void {
  const avatars = ctx.store(Avatar);
  const poses = ctx.store(Pose);
  const changes = ctx.changes(Avatar);
  const entities = new Map<PlayerId, Entity>();
  const labels = new Map<PlayerId, { readonly look: string; readonly remove: Dispose }>();

  ctx.system('update', () => {
    const { removed, written } = changes.take();
    if (removed.length + written.length === 0) return;
    entities.clear();
    for (const [player, entity] of avatarsByPlayer(ctx)) entities.set(player, entity);
  });

  function placeOf(player: PlayerId): Vec3 | undefined {
    const entity = entities.get(player);
    const isShown = ctx.options.labels && player !== ctx.players.me;
    if (!isShown || entity === undefined || !poses.has(entity)) return undefined;
    const index = ctx.entities.indexOf(entity);
    return [poses.x[index]!, poses.y[index]! + avatars.height[index]! / 2 + ABOVE, poses.z[index]!];
  }

  function catchUp(): void {
    const gone = new Set(labels.keys());
    for (const { id, name, connected } of standing.members.value) {
      const text = connected ? name : `${name} (away)`;
      const colour = standing.colourOf(id);
      const look = `${colour} ${text}`;
      gone.delete(id);
      if (labels.get(id)?.look === look) continue;
      labels.get(id)?.remove();
      const style = `--player: ${colour}`;
      labels.set(id, { look, remove: ui.label({ text: () => text, position: () => placeOf(id), style }) });
    }
    for (const id of gone) {
      labels.get(id)!.remove();
      labels.delete(id);
    }
  }
  ctx.onDispose(effect(catchUp));
}
