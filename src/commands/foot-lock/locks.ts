// The pins and the layer that locking has left in the current clip.
import type { Actor, ProjectDocument } from '../../document/document.ts'
import { currentPartOf, withPartFields } from '../context.ts'

export function hasLocks(document: ProjectDocument, actor: Actor): boolean {
  const { pins, layers } = currentPartOf(document, actor)
  return pins.some(({ isLock }) => isLock) || layers.some(({ role }) => role === 'lock')
}

export function withoutLocks(document: ProjectDocument, actor: Actor): ProjectDocument {
  const { pins, layers } = currentPartOf(document, actor)
  const kept = {
    pins: pins.filter(({ isLock }) => !isLock),
    layers: layers.filter(({ role }) => role !== 'lock'),
  }
  if (kept.pins.length === pins.length && kept.layers.length === layers.length) return document
  return withPartFields(document, actor, kept)
}
