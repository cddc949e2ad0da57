// React Three Fiber's Canvas registers all of three for use as JSX, so none of it could be left out of the page.
// Here each module registers the elements that it names instead.
import * as three from 'three'
import type { Plugin } from 'vite'

const REGISTERS_ALL = 'extend(THREE)'
const ELEMENT = /(?:jsxs?|createElement)\(\s*["']([a-z]\w*)["']/g

export function usedThree(): Plugin {
  return {
    name: 'used-three',
    apply: 'build',
    enforce: 'post',
    transform: {
      filter: { id: /\.tsx$|@react-three/ },
      handler(code, id) {
        if (id.includes('@react-three/fiber')) return { code: code.replace(REGISTERS_ALL, 'undefined'), map: null }
        const tags = new Set([...code.matchAll(ELEMENT)].map(([, tag]) => tag[0].toUpperCase() + tag.slice(1)))
        const classes = [...tags].filter((name) => name in three)
        if (classes.length === 0) return null
        const registration = `
          import { extend as $extend } from '@react-three/fiber'
          import * as $three from 'three'
          $extend({ ${classes.map((name) => `${name}: $three.${name}`)} })`
        return { code: code + registration, map: null }
      },
    },
  }
}
