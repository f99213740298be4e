const WIDTH = 240;
const HEIGHT = 150;

/** Reading a picture back waits for the GPU, for up to 150 ms. So a worker does it, which lives for this one picture. */
function encode(bitmap: ImageBitmap): Promise<Blob> {
  const worker = new Worker(new URL('./jpeg-thread.js', import.meta.url), { type: 'module', name: 'autosave' });
  const encoded = new Promise<Blob>((resolve, reject) => {
    worker.addEventListener('message', ({ data }: MessageEvent<Blob | null>) => {
      if (data) resolve(data);
      else reject(new Error('The picture could not be encoded.'));
    });
    worker.addEventListener('error', reject);
  });
  worker.postMessage(bitmap, [bitmap]);
  return encoded.finally(() => worker.terminate());
}

/** The middle of the canvas as a small JPEG. Call it in the frame's draw phase. */
export async function photograph(canvas: HTMLCanvasElement): Promise<Uint8Array> {
  const scale = Math.min(canvas.width / WIDTH, canvas.height / HEIGHT);
  const width = WIDTH * scale;
  const height = HEIGHT * scale;
  const left = (canvas.width - width) / 2;
  const top = (canvas.height - height) / 2;
  const size = { resizeWidth: WIDTH, resizeHeight: HEIGHT, resizeQuality: 'medium' } as const;
  const bitmap = await createImageBitmap(canvas, left, top, width, height, size);
  const jpeg = await encode(bitmap);
  return new Uint8Array(await jpeg.arrayBuffer());
}
