/** A 16-bit mono WAV file with a short beep at the start of every half second. */
export function beepsWav(seconds, rate = 8000) {
  const samples = Int16Array.from({ length: seconds * rate }, (_, i) => {
    const sinceBeat = (i / rate) % 0.5
    return 20_000 * Math.exp(-15 * sinceBeat) * Math.sin(2 * Math.PI * 440 * sinceBeat)
  })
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
