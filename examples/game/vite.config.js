import { defineConfig } from 'vite'

export default defineConfig({
  base: './',
  // The samples, which `npm run build` makes.
  publicDir: '../../public/generated',
  server: { host: '127.0.0.1' },
  build: { rolldownOptions: { input: ['index.html', 'react.html'].map((page) => `${import.meta.dirname}/${page}`) } },
})
