// The images that a program sent. They are only ever decoded to pixels, so none can run or fetch anything.
import { el } from "../ui/dom";

const largestSide = 320;

/** Binary PGM and PPM, which programs write without a library and browsers do not read. */
function readNetpbm(file: Uint8Array): ImageData | null {
  const start = String.fromCharCode(...file.subarray(0, 512));
  const header = /^P([56])(?:\s|#.*\n)+(\d+)(?:\s|#.*\n)+(\d+)(?:\s|#.*\n)+(\d+)\s/.exec(start);
  if (!header) return null;
  const [kind, width, height, brightest] = header.slice(1).map(Number);
  const [channels, bytes] = [kind === 6 ? 3 : 1, brightest > 255 ? 2 : 1];
  const samples = file.subarray(header[0].length);
  if (width * height === 0 || samples.length < width * height * channels * bytes) return null;
  const image = new ImageData(width, height);
  image.data.forEach((_, index) => {
    const at = ((index >> 2) * channels + ((index & 3) % channels)) * bytes;
    const sample = bytes === 2 ? 256 * samples[at] + samples[at + 1] : samples[at];
    image.data[index] = (index & 3) === 3 ? 255 : (255 * sample) / brightest;
  });
  return image;
}

export async function decodePicture(file: Uint8Array<ArrayBuffer>): Promise<HTMLElement> {
  try {
    const bitmap = await createImageBitmap(readNetpbm(file) ?? new Blob([file]));
    const scale = Math.min(largestSide / Math.max(bitmap.width, bitmap.height), 3);
    const canvas = el("canvas", { width: Math.ceil(bitmap.width * scale), height: Math.ceil(bitmap.height * scale) });
    const pen = canvas.getContext("2d");
    if (pen) pen.imageSmoothingEnabled = scale < 1;
    pen?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    bitmap.close();
    return canvas;
  } catch {
    return el("p", {}, "The browser cannot read this image.");
  }
}
