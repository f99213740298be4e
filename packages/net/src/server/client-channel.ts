import { type Client, CloseCode } from '@colyseus/core';
import type { WebSocket } from 'ws';
import type { Ending } from '../api.ts';
import type { Channel, ChannelListener } from '../protocol.ts';
import { Pieces, sendInPieces } from '../socket/pieces.ts';
import { CONNECTION_LOST, MESSAGE, NO_BYTES } from '../socket/terms.ts';
import { type Log, describe } from './log.ts';

/** What all the channels of a server share. */
export interface ChannelSetting {
  /** Milliseconds that are added to each round trip. */
  readonly lag: number;
  /** How many more bytes of unfinished packets the process may hold. */
  readonly uploads: { free: number };
  readonly log: Log;
}

/** How long a closed channel's last bytes may take to leave. */
const LINGER_MS = 5000;
/** A client has this many beats to say that it is ready. */
const BEATS_TO_BEGIN = 15;
/** An upload that has stalled must not keep others' out for ever. */
const BEATS_TO_UPLOAD = 300;

/** The server's end of a connection. */
export class ClientChannel implements Channel {
  readonly #client: Client;
  readonly #socket: WebSocket;
  readonly #setting: ChannelSetting;
  readonly #admit: (channel: Channel) => ChannelListener;
  readonly #pieces = new Pieces();
  #listener: ChannelListener | undefined;
  #open = true;
  #sentSinceBeat = false;
  /** The beats since the socket opened while it is not ready, and after that since an upload began. */
  #waitedBeats = 0;

  /** `admit` is called once the client is ready, since Colyseus would queue all that is sent before, without a bound. */
  constructor(client: Client, setting: ChannelSetting, admit: (channel: Channel) => ChannelListener) {
    this.#client = client;
    this.#socket = client.ref as WebSocket;
    this.#setting = setting;
    this.#admit = admit;
  }

  get buffered(): number {
    return this.#socket.bufferedAmount;
  }

  send(bytes: Uint8Array): void {
    if (!this.#open) return;
    if (this.#setting.lag === 0) return sendInPieces(bytes, this.#sendMessage);
    const kept = new Uint8Array(bytes);
    this.#later(() => sendInPieces(kept, this.#sendMessage));
  }

  close(ending?: Ending): void {
    if (!this.#open) return;
    this.#stop();
    this.#later(() => {
      if (ending) this.#sendMessage(MESSAGE.ending, Buffer.from(JSON.stringify(ending)));
      this.#client.leave(CloseCode.NORMAL_CLOSURE);
      if (this.#socket.readyState === this.#socket.CLOSED) return;
      const timer = setTimeout(() => this.#socket.terminate(), LINGER_MS).unref();
      this.#socket.once('close', () => clearTimeout(timer));
    });
  }

  receive(type: string | number, bytes: Uint8Array): void {
    this.#later(() => {
      if (this.#open) this.#guarded(() => this.#take(type, bytes));
    });
  }

  /** The socket has closed. */
  left(consented: boolean): void {
    this.#later(() => this.#end(consented ? undefined : CONNECTION_LOST));
  }

  /** Call it once a beat. */
  beat(): void {
    if (!this.#open) return;
    if (this.#listener && !this.#sentSinceBeat) this.#sendMessage(MESSAGE.beat, NO_BYTES);
    this.#sentSinceBeat = false;
    const isWaiting = !this.#listener || this.#pieces.size > 0;
    this.#waitedBeats = isWaiting ? this.#waitedBeats + 1 : 0;
    if (this.#waitedBeats > (this.#listener ? BEATS_TO_UPLOAD : BEATS_TO_BEGIN))
      this.#drop('The connection is too slow.');
  }

  readonly #sendMessage = (type: number, bytes: Uint8Array): void => {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    this.#sentSinceBeat = true;
    this.#client.sendBytes(type, bytes);
  };

  #take(type: string | number, bytes: Uint8Array): void {
    this.#listener ??= this.#admit(this);
    if (type === MESSAGE.beat || !this.#open) return;
    const { uploads } = this.#setting;
    if (type === MESSAGE.lastPiece) {
      uploads.free += this.#pieces.size;
      this.#waitedBeats = 0;
      this.#listener.received(this.#pieces.finish(bytes));
    } else if (this.#pieces.size + bytes.length > (this.#listener.largestPacket ?? 0)) {
      this.#drop('That is more than the server takes from you at once.');
    } else if (bytes.length > uploads.free) {
      this.#drop('The server is busy with other uploads. Try again later.');
    } else {
      uploads.free -= bytes.length;
      this.#pieces.add(bytes);
    }
  }

  #drop(text: string): void {
    this.#end({ code: 'dropped', text });
  }

  #end(ending: Ending | undefined): void {
    if (!this.#open) return;
    this.close(ending);
    this.#guarded(() => this.#listener?.closed(ending));
  }

  #stop(): void {
    this.#open = false;
    this.#setting.uploads.free += this.#pieces.size;
    this.#pieces.clear();
  }

  /** An error in one player's turn costs that player their connection, and nobody else anything. */
  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#setting.log(`A player's connection has failed. ${describe(error)}`);
      this.#drop('The server has had an error.');
    }
  }

  /** Timers of one length run in the order in which they were set. */
  #later(work: () => void): void {
    const { lag } = this.#setting;
    if (lag === 0) work();
    else setTimeout(work, lag / 2);
  }
}
