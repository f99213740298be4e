import { Client, type Room } from '@colyseus/sdk';
import type { Ending } from '../api.ts';
import type { Channel, ChannelListener } from '../protocol.ts';
import { Pieces, sendInPieces } from '../socket/pieces.ts';
import { BEAT_MS, CONNECTION_LOST, MESSAGE, MOST_SILENT_BEATS, NO_BYTES, type Ticket } from '../socket/terms.ts';

/** As long as a server keeps a seat for a socket. */
const HANDSHAKE_MS = 15_000;

/** A browser's WebSocket, or that of the package `ws`. */
interface Socket {
  readonly bufferedAmount: number;
  close(): void;
  terminate?(): void;
}

/** Opens the socket for a seat. It resolves to nothing if that fails. */
export function takeSeat(address: URL, seat: Ticket['seat'], listener: ChannelListener): Promise<Channel | undefined> {
  return new Promise((resolve) => {
    let late = false;
    const timer = setTimeout(() => {
      late = true;
      resolve(undefined);
    }, HANDSHAKE_MS);

    function joined(room: Room): void {
      // Coming back is joining again, which also works after the server has restarted.
      room.reconnection.enabled = false;
      if (late) room.connection.close();
      else resolve(new RoomChannel(room, listener));
    }

    void new Client(address.href)
      .consumeSeatReservation(seat)
      .then(joined, () => resolve(undefined))
      .finally(() => clearTimeout(timer));
  });
}

/** The player's end of a connection. */
class RoomChannel implements Channel {
  readonly #room: Room;
  readonly #socket: Socket;
  readonly #listener: ChannelListener;
  readonly #pieces = new Pieces();
  readonly #timer = setInterval(() => this.#beat(), BEAT_MS);
  readonly #sendMessage = (type: number, bytes: Uint8Array): void => {
    if (this.#open && this.#room.connection.isOpen) this.#room.sendBytes(type, bytes);
  };
  #silentBeats = 0;
  #lastBeat = performance.now();
  #open = true;

  constructor(room: Room, listener: ChannelListener) {
    this.#room = room;
    this.#socket = (room.connection.transport as unknown as { ws: Socket }).ws;
    this.#listener = listener;
    room.onMessage('*', (type, bytes: Uint8Array) => this.#receive(type, bytes));
    room.onLeave(() => this.#end(CONNECTION_LOST));
    this.#sendMessage(MESSAGE.beat, NO_BYTES);
  }

  get buffered(): number {
    return this.#socket.bufferedAmount;
  }

  send(bytes: Uint8Array): void {
    sendInPieces(bytes, this.#sendMessage);
  }

  close(ending?: Ending): void {
    if (!this.#open) return;
    this.#stop();
    if (!ending && this.#room.connection.isOpen) void this.#room.leave();
    this.#socket.close();
  }

  #receive(type: string | number, bytes: Uint8Array): void {
    if (!this.#open) return;
    this.#silentBeats = 0;
    if (type === MESSAGE.lastPiece) this.#listener.received(this.#pieces.finish(bytes));
    if (type === MESSAGE.ending) this.#end(JSON.parse(new TextDecoder().decode(bytes)) as Ending);
    if (type !== MESSAGE.piece) return;
    this.#pieces.add(bytes);
    // The server's pings wait behind a long download, so it needs another sign of life.
    const now = performance.now();
    if (now - this.#lastBeat < BEAT_MS) return;
    this.#lastBeat = now;
    this.#sendMessage(MESSAGE.beat, NO_BYTES);
  }

  #beat(): void {
    this.#silentBeats++;
    if (this.#silentBeats <= MOST_SILENT_BEATS) return;
    // Node would otherwise wait half a minute for the dead end to agree to the close.
    this.#socket.terminate?.();
    this.#end(CONNECTION_LOST);
  }

  #end(ending: Ending): void {
    if (!this.#open) return;
    this.close(ending);
    this.#listener.closed(ending);
  }

  #stop(): void {
    this.#open = false;
    this.#pieces.clear();
    clearInterval(this.#timer);
  }
}
