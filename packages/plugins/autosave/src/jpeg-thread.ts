/** The entry of the Web Worker that is sent a bitmap, and answers with a JPEG, or with `null` if that fails. */

async function jpegOf(bitmap: ImageBitmap): Promise<Blob> {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext('bitmaprenderer')!.transferFromImageBitmap(bitmap);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.8 });
}

addEventListener('message', ({ data }: MessageEvent<ImageBitmap>) => {
  jpegOf(data).then(
    (jpeg) => postMessage(jpeg),
    () => postMessage(null),
  );
});
