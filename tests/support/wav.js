/** A short beep at the start of every half second. */
export const beepsWav = (seconds, rate) =>
  wavOf(seconds, (time) => 0.61 * Math.exp(-15 * (time % 0.5)) * Math.sin(2 * Math.PI * 440 * (time % 0.5)), rate)

/** A 16-bit mono WAV file. `levelAt(time)` is from -1 to 1. */
export function wavOf(seconds, levelAt, rate = 8000) {
  const samples = Int16Array.from({ length: seconds * rate }, (_, i) => 32_767 * levelAt(i / rate))
  const header = Buffer.from('RIFF....WAVEfmt ....................data....')
  const words = {
    4: 36 + samples.byteLength,
    16: 16,
    20: 0x10001,
    24: rate,
    28: 2 * rate,
    32: 0x100002,
    40: samples.byteLength,
  }
  for (const [at, word] of Object.entries(words)) header.writeUInt32LE(word, Number(at))
  return Buffer.concat([header, Buffer.from(samples.buffer)])
}
