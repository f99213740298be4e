/** A colour for each of Minecraft's materials. They are model-chosen to suit Gable's palette. */

/** Reads a table that is written as names, each group followed by its colour. */
function table(text: string): ReadonlyMap<string, string> {
  const colours = new Map<string, string>();
  for (const [, names, colour] of text.matchAll(/([^#]+)(#[\da-f]{6})/g)) {
    for (const name of names!.trim().split(/\s+/)) colours.set(name, colour!);
  }
  return colours;
}

const DYES = table(`
  white #ecebe6  light_gray #a3a39c  gray #55595e  black #26262b  brown #7a5234  red #b0382f  orange #e5822b
  yellow #eec63c  lime #7fbf35  green #587328  cyan #25909a  light_blue #58b0da  blue #3d4ba6  purple #8237ad
  magenta #bf54b4  pink #eb9ab3`);

const PLANKS = table(`
  oak petrified_oak #b8925a  spruce #7a5835  birch #d6c58c  jungle #ab7852  acacia #b5613a  dark_oak #4d3420
  mangrove #7c3a33  cherry #e3b5ab  pale_oak #e6dcd6  bamboo #c9b655  crimson #71384f  warped #33736e`);

const BARK = table(`
  oak #6f5533  spruce #453019  birch #dcdad0  jungle #5c4823  acacia #6b645a  dark_oak #3f301c  mangrove #57452b
  cherry #3d2630  pale_oak #5d5450  crimson #63232c  warped #3c4552`);

const LEAVES = table(`
  oak azalea flowering_azalea #4f9445  spruce #3b6b48  birch #76a052  jungle #3f9a35  acacia #6f9636
  dark_oak mangrove #3f7d33  cherry #eeb3cb  pale_oak #858f80`);

const MATERIALS = table(`
  stone #9a9da3  cobblestone gravel #878789  andesite #8c8f8e  diorite calcite #cfcfcd  granite #a27160
  tuff #70736a  deepslate cobbled_deepslate reinforced_deepslate basalt #53545a  bedrock #4a4a4c
  blackstone gilded_blackstone #37313a  obsidian crying_obsidian respawn_anchor #231a36  dripstone #8a6f5f
  brick #b9573e  mud_brick packed_mud #93704f  mud #45403f  clay #a2a9b6  terracotta #a0623f  resin #d3652a
  nether_brick #3a1d22  red_nether_brick #5c1619  netherrack nether_wart crimson_nylium #7d2f2e
  warped_wart warped_nylium #207f7a  soul_sand soul_soil #544032  ancient_debris #644740
  sandstone sand #dfd09f  red_sandstone red_sand #bd6b2c  end_stone #dfe1a6  purpur #ab82ab  quartz #eee9e1
  prismarine #64a79a  dark_prismarine #386253  amethyst budding_amethyst #8e68c6  sculk sculk_catalyst #14262d
  dirt rooted_dirt coarse_dirt farmland #8c6846  podzol #66471f  dirt_path grass_path #a68a4c  mycelium #74666c
  moss #5e7a32  pale_moss #717970  snow powder_snow #f4f7fb  packed_ice blue_ice #96baf2
  iron heavy_weighted #d9dadb  gold light_weighted #f2cd45  diamond #6fe0d9  emerald #35c462  lapis #2a4d9b
  redstone #b52415  coal #1d1d1f  netherite #463f42  copper #c27254  exposed_copper #a58268
  weathered_copper #6f9c74  oxidized_copper #56a688  bone #e3dfc8  hay #c2a233  dried_kelp #394231
  sponge wet_sponge #c5c250  slime #78c25f  honey honeycomb #eaa42e  melon #75992b  pumpkin carved_pumpkin #d17f22
  brown_mushroom #977254  red_mushroom #c5332f  mushroom_stem #cdc7bc  mangrove_roots muddy_mangrove_roots #4f3e2a
  tube_coral #3758cf  brain_coral #cf5f9f  bubble_coral #a624a3  fire_coral #a82932  horn_coral #d8c746
  bookshelf crafting_table fletching_table cartography_table loom #96703f  barrel composter beehive bee_nest #876336
  note jukebox smithing_table #5e3f2b  furnace blast_furnace smoker dispenser dropper observer crafter lodestone #727275
  piston sticky_piston #80755f  tnt #c4452f  target #e3b5a4  redstone_lamp #6b4025  spawner trial_spawner vault #2c3a47
  command chain_command repeating_command #b58a70  structure jigsaw #5d4f5e  shulker_box #8f658f  bamboo_mosaic #c2ad52`);

/** Words that change a material's pattern, and hardly its colour. */
const FINISHES = /(?<=^|_)(polished|smooth|chiseled|cracked|cut|waxed|infested|suspicious|raw|dead)_/;
const CUTS = /_(block|bricks?|tiles?|pillar|planks|grate|bulb)$/;
const DYED = /^(.+?)_(wool|concrete|concrete_powder|shulker_box|glazed_terracotta|terracotta)$/;
const TIMBER = /^(stripped_)?(.+)_(log|wood|stem|hyphae)$/;

/** The colour that is `share` of the way from one to another. */
function mix(from: string, to: string, share: number): string {
  const channelOf = (colour: string, at: number) => Number.parseInt(colour.slice(at, at + 2), 16);
  const channels = [1, 3, 5].map((at) => Math.round(channelOf(from, at) * (1 - share) + channelOf(to, at) * share));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

export const dyeOf = (name: string): string | undefined => DYES.get(name);
export const leavesOf = (tree: string): string | undefined => LEAVES.get(tree);

/** The colour of a whole block, or of the material that the name of a stair, slab or the like begins with. */
export function colourOf(name: string): string | undefined {
  const listed = MATERIALS.get(name) ?? PLANKS.get(name);
  if (listed) return listed;

  const [, dyeName = '', dyed] = DYED.exec(name) ?? [];
  const dye = DYES.get(dyeName);
  if (dye) return dyed === 'terracotta' ? mix(dye, '#8a5640', 0.5) : dye;

  const [, stripped, tree] = TIMBER.exec(name) ?? [];
  if (tree) return (stripped ? PLANKS : BARK).get(tree);

  if (name.endsWith('_ore')) return oreOf(name);
  if (name.startsWith('mossy_')) {
    const bare = colourOf(name.slice('mossy_'.length));
    return bare && mix(bare, '#5e7a32', 0.3);
  }
  const simpler = simplified(name);
  return simpler === name ? undefined : colourOf(simpler);
}

function oreOf(name: string): string | undefined {
  const [, rock, metal] = /^(deepslate_|nether_)?(.+)_ore$/.exec(name) ?? [];
  const fleck = MATERIALS.get(metal ?? '');
  const ground = rock === 'nether_' ? 'netherrack' : (rock?.slice(0, -1) ?? 'stone');
  return fleck && mix(MATERIALS.get(ground)!, fleck, 0.25);
}

/** The name with one word less, or with "bricks" as "brick". */
function simplified(name: string): string {
  if (FINISHES.test(name)) return name.replace(FINISHES, '');
  if (name.endsWith('bricks')) return name.slice(0, -1);
  return name.replace(/^stripped_(?=bamboo)/, '').replace(CUTS, '');
}
