/** Where in the built page Vite lists its chunks. */
export const CHUNK_LIST = 'chunks.json'
