// What plugins are written with, on either thread.

/** A term for `ctx.select` that matches the entities which have all of these components. */
export { And } from 'bitecs';
/** A term for `ctx.select` that matches the entities which have none of these components. */
export { Not } from 'bitecs';
/** A term for `ctx.select` that matches the entities which have any of these components. */
export { Or } from 'bitecs';
export * as check from './check.ts';
export { WORLD_LIMIT } from './check.ts';
export { Cancelled, GableError, messageOf, suggest } from './errors.ts';
export * from './math.ts';
export * from './rotation.ts';

export { definePlugin, service } from './plugin/contract.ts';
export type {
  Configured,
  Contract,
  OptionsLookup,
  OptionsOf,
  PluginDefinition,
  Service,
  ServiceOf,
  Thread,
} from './plugin/contract.ts';
export type { Context, Peer } from './plugin/context.ts';
export { Hooks, Registry } from './plugin/hooks.ts';
export type { Fault, Half } from './plugin/host.ts';
export { option } from './plugin/options.ts';
export type { Option, Options, OptionValues, OptionWords, Range, Schema, Values } from './plugin/options.ts';
export { port } from './plugin/ports.ts';
export type { Dispose, Latest, Listener, MainPorts, Port, Ports, WorkerPorts } from './plugin/ports.ts';
export type { Owner } from './plugin/scope.ts';

export { Appearance, Body, Cell, Focus, Pose, Silhouette, Transform, rgb } from './ecs/builtin.ts';
export type { VisibleShape } from './ecs/builtin.ts';
export { component } from './ecs/component.ts';
export type { RemovedRow, StoreChanges, StoreReader } from './ecs/changes.ts';
export type { Component, Entity, EntityOptions, Fields } from './ecs/component.ts';
export type { EntityApi } from './ecs/entities.ts';
export { query } from './ecs/queries.ts';
export type { QueryTerm } from './ecs/queries.ts';
export type { Columns, Store } from './ecs/store.ts';

export { physics } from './physics/contract.ts';
export { layerNames } from './physics/layers.ts';
export * from './physics/types.ts';

export { BLOCK_DEFAULTS, BLOCK_FRICTION, isFence } from './voxels/block.ts';
export type { Block, BlockDefinition, BlockTextures } from './voxels/block.ts';
export { CHUNK, CHUNK_CELLS, cellIndex, chunkCoords, chunkKey, eachPacked, unpackChunk } from './voxels/chunk.ts';
export type { CellVisitor, PackedChunk } from './voxels/chunk.ts';
export type { BlockRef, CellData, Edit, EditResult } from './voxels/edit.ts';
export { Trait } from './voxels/palette.ts';
export type { ReadonlyPalette } from './voxels/palette.ts';
export { PatchBuilder, blockInPatch, eachChunkIn, eachInPatch, patchBytes } from './voxels/patch.ts';
export type { Patch } from './voxels/patch.ts';
export { ORIENTATIONS, SHAPES, boxesOf, rotationOf } from './voxels/shapes.ts';
export type { BlockShape, Orientation, ShapeBox } from './voxels/shapes.ts';

export { MapBuilder } from './map/builder.ts';
export { applyMapChanges } from './map/changes.ts';
export type { MapChanges, MapToken, OwnedEntity } from './map/changes.ts';
export { emptyMap } from './map/map.ts';
export { generatedMap } from './map/generated.ts';
export type { GableMap, MapGenerator, Marker, SavedEntity, Section } from './map/map.ts';
export { LARGEST_FILE, readMap } from './map/read.ts';
export { finish, finishGently } from './map/steps.ts';
export type { Steps } from './map/steps.ts';
export { MAP_VERSION, writeMap, writeMapInSteps } from './map/write.ts';

export { arg } from './console/args.ts';
export type { Arg } from './console/args.ts';
export type { Command, CommandInfo, Outcome } from './console/commands.ts';
export { defineMain } from './page/context.ts';
export type {
  ClockApi,
  Frame,
  MainContext,
  MainPhase,
  NoticesApi,
  PluginsApi,
  ProfileApi,
  RemotePhysics,
  RemoteVoxels,
} from './page/context.ts';
export { deviceOf } from './input/device.ts';
export { positionOn } from './input/devices.ts';
export { controlsOf } from './input/keyboard.ts';
export { controlsOverlap } from './input/overlaps.ts';
export type { Game } from './page/game.ts';
export type { ActionInfo, AxisOptions, Button, ButtonOptions, Device, InputApi } from './input/api.ts';
export type { Files, MapFormat, MapImporter, Written } from './map/formats.ts';
export type { MapApi, OpenOptions, Opening, WorldOptions } from './page/maps.ts';
export type { WorldInfo } from './supervisor/worlds.ts';
export type { Guest, PlayersApi } from './page/players.ts';
export { HOST } from './exchange/players.ts';
export type { PlayerId, PlayerInfo } from './exchange/players.ts';
export type { PluginStatus } from './supervisor/switches.ts';
export type { Notice, Progress } from './page/notices.ts';
export type { KeptRecording, RecordingsApi } from './page/recordings.ts';
export type { Making } from './supervisor/recordings.ts';
export type { Playback } from './supervisor/watch.ts';
export type { ReplayResult } from './supervisor/replay.ts';
export { ARROWS, project, rayThrough, viewAxes } from './view.ts';
export type { View } from './view.ts';
export type { Pointer } from './input/pointer.ts';

export { summariseFrames } from './profile/profile.ts';
export type { Budgets, Overrun, ProfileReport, ProfileRow } from './profile/profile.ts';
export type { Breach, LaneSummary, PartSummary, PluginSummary, ProfileSummary, Spread } from './profile/summary.ts';
export { playTimeOf } from './profile/tally.ts';
export { SPAN } from './profile/timings.ts';
export type { Lane, PortTraffic, ProfiledFrame, Row, TimedFrame } from './profile/timings.ts';
export { chromeTrace } from './profile/trace.ts';
export type { EventRoute, PortRoute, Runs, Senders, SendingRoute } from './plugin/routes.ts';
export type { ComponentOptions } from './ecs/component.ts';
export type { Side } from './exchange/players.ts';
