// A bare Colyseus room. It takes each player's steering, moves their point 60 times a second, and patches 20 times.
import { Room, Server } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { announce } from './meter.js';

const SPEED = 6.5;
const coordinate = () => t.float32().default(0);
const Point = schema({ x: coordinate(), y: coordinate(), z: coordinate(), heading: coordinate() }, 'Point');
const State = schema({ points: t.map(Point) }, 'State');

class Points extends Room {
  state = new State();
  patchRate = 50;
  #ways = new Map();

  onCreate() {
    this.onMessage(0, (client, way) => this.#ways.set(client.sessionId, way));
    this.setFixedTimestep(() => this.#tick(), 60);
  }

  onJoin(client) {
    this.state.points.set(client.sessionId, new Point());
  }

  #tick() {
    for (const [id, [x, z]] of this.#ways) {
      const point = this.state.points.get(id);
      point.x += (x * SPEED) / 60;
      point.z += (z * SPEED) / 60;
      point.heading = Math.atan2(x, z);
    }
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define('points', Points);
await server.listen(0, '127.0.0.1');
announce({ url: `http://127.0.0.1:${transport.server.address().port}/` });
