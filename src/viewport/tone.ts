export interface Tone {
  hertz: [from: number, to: number]
  milliseconds: number
  loudness: number
}

export function playTone({ hertz, milliseconds, loudness }: Tone, audio: AudioContext): void {
  // Tones queued while sound is held back would all play at once when it is let through.
  if (audio.state !== 'running') return void audio.resume()
  const end = audio.currentTime + milliseconds / 1000
  const tone = new OscillatorNode(audio)
  const volume = new GainNode(audio)
  tone.frequency.setValueAtTime(hertz[0], audio.currentTime).exponentialRampToValueAtTime(hertz[1], end)
  volume.gain.setValueAtTime(loudness, audio.currentTime).exponentialRampToValueAtTime(0.001, end)
  tone.connect(volume).connect(audio.destination)
  tone.start()
  tone.stop(end)
}
