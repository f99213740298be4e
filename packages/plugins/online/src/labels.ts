import { type Dispose, type Entity, type PlayerId, Pose, type Vec3, add, length } from '@gable/core';
import { net } from '@gable/net';
import type minimap from '@gable/plugin-minimap';
import { type Ui, effect } from '@gable/ui';
import { avatarsByPlayer } from './avatars.ts';
import type { Context } from './context.ts';
import { Avatar } from './contract.ts';
import type { Standing } from './standing.ts';

/** Cells between the top of a player's body and their name. */
const ABOVE = 0.35;

/** Shows the name of each other player over their head, on their colour, and each player as a dot on the minimap. */
export function labelPlayers(ctx: Context, ui: Ui, standing: Standing): void {
  const avatars = ctx.store(Avatar);
  const poses = ctx.store(Pose);
  const network = ctx.use(net);
  const changes = ctx.changes(Avatar);
  const entities = new Map<PlayerId, Entity>();

  ctx.system('update', () => {
    const { removed, written } = changes.take();
    if (removed.length + written.length === 0) return;
    entities.clear();
    for (const [player, entity] of avatarsByPlayer(ctx)) entities.set(player, entity);
  });

  function placeOf(player: PlayerId): Vec3 | undefined {
    const entity = entities.get(player);
    if (entity === undefined || !poses.has(entity)) return undefined;
    const index = ctx.entities.indexOf(entity);
    return [poses.x[index]!, poses.y[index]! + avatars.height[index]! / 2 + ABOVE, poses.z[index]!];
  }

  function labelPlaceOf(player: PlayerId): Vec3 | undefined {
    return ctx.options.labels && player !== ctx.players.me ? placeOf(player) : undefined;
  }

  /** Beyond the network's range, a page has a player only where it last saw them. */
  function markPlaceOf(player: PlayerId): Vec3 | undefined {
    const place = placeOf(player);
    const own = placeOf(ctx.players.me);
    const isStale = place && own && length(add(place, own, -1)) > network.options.range;
    return isStale ? undefined : place;
  }

  ctx.onDispose(
    forEachMember(standing, (id, text, colour) =>
      ui.label({ text: () => text, position: () => labelPlaceOf(id), style: `--player: ${colour}` }),
    ),
  );
  ctx.when<typeof minimap>('minimap', ({ service }, owner) => {
    const mark = (id: PlayerId, _text: string, colour: string) =>
      service.addMark({ colour, position: () => markPlaceOf(id) });
    owner.onDispose(forEachMember(standing, mark));
  });
}

/** Keeps what `show` makes for each member, and makes it anew when their name or colour changes. */
function forEachMember(standing: Standing, show: (id: PlayerId, text: string, colour: string) => Dispose): Dispose {
  const shown = new Map<PlayerId, { readonly look: string; readonly remove: Dispose }>();
  return effect(() => {
    const gone = new Set(shown.keys());
    for (const { id, name, connected } of standing.members.value) {
      const text = connected ? name : `${name} (away)`;
      const colour = standing.colourOf(id);
      const look = `${colour} ${text}`;
      gone.delete(id);
      if (shown.get(id)?.look === look) continue;
      shown.get(id)?.remove();
      shown.set(id, { look, remove: show(id, text, colour) });
    }
    for (const id of gone) {
      shown.get(id)!.remove();
      shown.delete(id);
    }
  });
}
