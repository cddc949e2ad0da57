// Whole rigs in the manner of well-known tools and asset packs, laid over the landmarks of a body in any pose.
//
// Each line of a rig is a parent (`.` for none) and then joints, each under the one before, as NAME@PLACE. A line with
// `*` in it is made on both sides. A joint has skin up to the next place, unless it starts with `-`, and a closing
// @PLACE is where the last one's skin ends. A place is a landmark, or A~B:SHARE between two, and then perhaps +X,Y,Z.
import { vec3 } from 'gl-matrix'
import { human, posed, randomTurn, turnAbout, withArmsLowered } from './skeletons.js'

const X = [1, 0, 0]
const SIGNS = { L: 1, R: -1 }
const FINGERS = ['thumb', 'index', 'middle', 'ring', 'little']

/** `landmarks` maps names to places, with `.L` and `.R` on those that have sides. */
export function figureOf({ lines, sides = ['L', 'R'] }, landmarks) {
  return lines
    .trim()
    .split(/\s*\n\s*/)
    .flatMap((line) =>
      Object.entries(SIGNS)
        .slice(0, line.includes('*') ? 2 : 1)
        .flatMap(([side, sign], i) => {
          const placeOf = (text) => {
            const [, from, to = from, share = 0, shift = '0,0,0'] = text.match(/^(\w+)(?:~(\w+):([\d.]+))?(?:\+(.+))?$/)
            const [a, b] = [from, to].map((name) => landmarks[`${name}.${side}`] ?? landmarks[name])
            const [x, y, z] = shift.split(',').map(Number)
            return vec3.add([], vec3.lerp([], a, b, Number(share)), [x * sign, y, z])
          }
          const [top, ...words] = line.replaceAll('*', sides[i]).split(' ')
          const joints = words.map((word) => word.match(/^(-?)(.*)@(.+)$/))
          return joints.flatMap(([, isBare, name, place], j) => {
            const [at, next] = [placeOf(place), joints[j + 1] && placeOf(joints[j + 1][3])]
            const skinAt = next && !isBare ? vec3.lerp([], at, next, 0.5) : undefined
            const parent = j > 0 ? joints[j - 1][2] : top === '.' ? null : top
            return name ? { name, parent, at, skinAt, rings: /head|頭/i.test(name) ? 8 : 2 } : []
          })
        }),
    )
}

/** A person of random build, in a T, an A or a relaxed stance. A finger's landmarks run from 1, its knuckle, to 4. */
export function personLandmarks(random) {
  const isChibi = random() < 0.25
  const size = isChibi
    ? { leg: random(0.35, 0.5), head: 0.5, arm: random(0.4, 0.5) }
    : { leg: random(0.7, 1), arm: random(0.48, 0.62) }
  let figure = human({ ...size, trunk: random(0.42, 0.58), width: random(0.14, 0.24), fingers: 0 })
  const extend = (name, parent, offset) => {
    const at = vec3.add([], figure.find((joint) => joint.name === parent).at, offset)
    figure.push({ name, parent, at })
  }
  extend('crown', 'head', [0, size.head ?? 0.2, 0.02])
  const [thumbOut, thumbDown, palm] = [random(0.2, 1), random(0, 0.6), random(0.075, 0.11)]
  for (const [side, sign] of Object.entries(SIGNS)) {
    extend(`toeTip.${side}`, `toe.${side}`, [0, 0, 0.07])
    for (const [i, finger] of FINGERS.entries()) {
      extend(
        `${finger}1.${side}`,
        `hand.${side}`,
        i ? [sign * (palm - 0.004 * (i - 2) ** 2), 0, 0.05 - 0.021 * i] : [sign * 0.025, -0.01, 0.025],
      )
      const way = i ? [sign, -0.1, 0.12 - 0.06 * i] : vec3.normalize([], [sign, -thumbDown, thumbOut])
      for (const [j, length] of [0.04, 0.027, 0.022].entries()) {
        extend(`${finger}${j + 2}.${side}`, `${finger}${j + 1}.${side}`, vec3.scale([], way, length))
      }
    }
  }
  const [elbow, knee] = [random(0, 1) ** 2 * 50, random(0, 1) ** 2 * 30]
  for (const [side, sign] of Object.entries(SIGNS)) {
    figure = posed(figure, `forearm.${side}`, turnAbout([0, -sign, 0], elbow))
    figure = posed(figure, `upperarm.${side}`, randomTurn(random, 8))
    for (const [joint, share] of Object.entries({ foot: -0.5, shin: 1, thigh: -0.5 })) {
      figure = posed(figure, `${joint}.${side}`, turnAbout(X, share * knee))
    }
  }
  figure = withArmsLowered(figure, [0, 45, 78][Math.floor(random(0, 3))])
  return Object.fromEntries(figure.map(({ name, at }) => [name, at]))
}

const eachFinger = (lineOf, names = FINGERS) => names.map((name, i) => lineOf(name, FINGERS[i], i)).join('\n')
/** Three joints, and then a marker or only the end of the skin. */
const finger = (nameOf, place, marker = '') =>
  `${[1, 2, 3].map((j) => `${nameOf(j)}@${place}${j}`).join(' ')} ${marker}@${place}4`
const CAPITAL_FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Pinky']
const PINKY_FINGERS = CAPITAL_FINGERS.map((name) => name.toLowerCase())

/** `count` even bones between two offsets from a landmark, each given as `'X,Y,Z'`. */
function strand(name, landmark, from, to, count) {
  const [a, b] = [from, to].map((offset) => offset.split(',').map(Number))
  const place = (i) => `@${landmark}+${vec3.lerp([], a, b, i / count)}`
  return [...Array.from({ length: count }, (_, i) => name + i + place(i)), place(count)].join(' ')
}

const skirt = (parent, name) => `
  ${parent} ${strand(`${name}Front`, 'hips', '0,0,0.1', '0,-0.3,0.2', 3)}
  ${parent} ${strand(`${name}Back`, 'hips', '0,0,-0.1', '0,-0.3,-0.25', 3)}
  ${parent} ${strand(`${name}*`, 'hips', '0.14,0,0', '0.28,-0.3,0', 3)}`

/** `fingers` is how many each hand has, from the thumb on. */
export const PEOPLE = {
  Mixamo: {
    sides: ['Left', 'Right'],
    fingers: 5,
    lines: `
      . Hips@hips Spine@spine Spine1@spine~chest:0.5 Spine2@chest Neck@neck Head@head HeadTop_End@crown
      Spine2 *Shoulder@clavicle *Arm@upperarm *ForeArm@forearm *Hand@hand @middle1
      ${eachFinger((name, at) => `*Hand ${finger((j) => `*Hand${name}${j}`, at, `*Hand${name}4`)}`, CAPITAL_FINGERS)}
      Hips *UpLeg@thigh *Leg@shin *Foot@foot *ToeBase@toe *Toe_End@toeTip`,
  },
  Unreal: {
    sides: ['l', 'r'],
    fingers: 5,
    lines: `
      . -root@root pelvis@hips spine_01@spine spine_02@spine~chest:0.5 spine_05@chest neck_01@neck neck_02@neck~head:0.5 head@head @crown
      spine_05 clavicle_*@clavicle upperarm_*@upperarm -lowerarm_*@forearm hand_*@hand @middle1
      spine_05 clavicle_pec_*@chest+0.09,0,0.1 @chest+0.1,0,0.12
      clavicle_* clavicle_scap_*@clavicle+0.08,-0.03,-0.08 @clavicle+0.1,-0.1,-0.08
      upperarm_* upperarm_twist_01_*@upperarm~forearm:0.33 upperarm_twistCor_01_*@upperarm~forearm:0.33 @upperarm~forearm:0.6
      upperarm_* -upperarm_twist_02_*@upperarm~forearm:0.67 upperarm_bicep_*@upperarm~forearm:0.67+0,0,0.04 @forearm
      upperarm_* -upperarm_correctiveRoot_*@upperarm upperarm_out_*@upperarm+0.02,0.05,0 @upperarm+0.04,0.05,0
      lowerarm_* lowerarm_twist_01_*@forearm~hand:0.67 @hand
      lowerarm_* lowerarm_twist_02_*@forearm~hand:0.33 @forearm~hand:0.67
      hand_* wrist_inner_*@hand+0,-0.02,0 @hand+0,-0.03,0
      hand_* -weapon_*@hand~middle1:0.7
      ${eachFinger((name, at, i) => `hand_* ${i ? `${name}_metacarpal_*@hand~${at}1:0.37 ` : ''}${finger((j) => `${name}_0${j}_*`, at)}`, PINKY_FINGERS)}
      pelvis -thigh_*@thigh calf_*@shin foot_*@foot ball_*@toe @toeTip
      thigh_* thigh_twist_01_*@thigh~shin:0.33 @thigh~shin:0.67
      thigh_* thigh_twist_02_*@thigh~shin:0.67 @shin
      calf_* calf_twist_01_*@shin~foot:0.67 @foot
      calf_* -calf_correctiveRoot_*@shin calf_knee_*@shin+0,0,0.05 @shin+0,0,0.07
      root -ik_foot_root@root
      ik_foot_root -ik_foot_*@foot
      root -ik_hand_root@root -ik_hand_gun@hand
      ik_hand_gun -ik_hand_*@hand`,
  },
  'Rigify, with all its bones': {
    fingers: 5,
    lines: `
      . -root@root -torso@hips~spine:0.5 -MCH-spine.001@spine -tweak_spine@hips -ORG-spine@hips
      torso -MCH-spine.002@spine -MCH-spine.003@chest -ORG-spine.003@chest
      root DEF-spine@hips DEF-spine.001@spine DEF-spine.003@chest DEF-spine.004@neck DEF-spine.005@neck~head:0.5 DEF-spine.006_head@head @crown
      ORG-spine DEF-pelvis.*@hips @hips+0.11,0.14,0.06
      ORG-spine DEF-thigh.*@thigh DEF-thigh.*.001@thigh~shin:0.5 DEF-shin.*@shin DEF-shin.*.001@shin~foot:0.5 DEF-foot.*@foot DEF-toe.*@toe @toeTip
      ORG-spine -ORG-thigh.*@thigh -ORG-shin.*@shin -ORG-foot.*@foot -ORG-toe.*@toe
      ORG-spine -MCH-thigh_parent.*@thigh -thigh_fk.*@thigh -shin_fk.*@shin -foot_fk.*@foot
      root -MCH-foot_ik.parent.*@foot -foot_ik.*@foot -foot_heel_ik.*@foot+0,-0.08,-0.05
      ORG-spine.003 DEF-breast.*@chest+0.1,0,0.03 @chest+0.1,0,0.14
      ORG-spine.003 -ORG-shoulder.*@clavicle DEF-shoulder.*@clavicle @upperarm
      ORG-shoulder.* DEF-upper_arm.*@upperarm DEF-upper_arm.*.001@upperarm~forearm:0.5 DEF-forearm.*@forearm DEF-forearm.*.001@forearm~hand:0.5 DEF-hand.*@hand @middle1
      ORG-shoulder.* -ORG-upper_arm.*@upperarm -ORG-forearm.*@forearm -ORG-hand.*@hand
      ${[1, 2, 3, 4].map((i) => `DEF-hand.* -ORG-palm.0${i}.*@hand~${FINGERS[i]}1:0.35 DEF-palm.0${i}.*@hand~${FINGERS[i]}1:0.35 @${FINGERS[i]}1`).join('\n')}
      ${eachFinger((name, at, i) => `ORG-palm.0${i || 1}.* ${finger((j) => `DEF-${name}.0${j}.*`, at)}`, PINKY_FINGERS)}`,
  },
  'Rigify, with only the bones that deform': {
    fingers: 0,
    lines: `
      . -root@root DEF-spine@hips DEF-spine.001@spine DEF-spine.003@chest DEF-spine.004@neck DEF-spine.006_head@head @crown
      root DEF-pelvis.*@hips @hips+0.11,0.14,0.06
      root DEF-shoulder.*@clavicle @upperarm
      root DEF-thigh.*@thigh DEF-thigh.*.001@thigh~shin:0.5 DEF-shin.*@shin DEF-shin.*.001@shin~foot:0.5 DEF-foot.*@foot DEF-toe.*@toe @toeTip
      root DEF-upper_arm.*@upperarm DEF-upper_arm.*.001@upperarm~forearm:0.5 DEF-forearm.*@forearm DEF-forearm.*.001@forearm~hand:0.5 DEF-hand.*@hand @middle3`,
  },
  '3ds Max Biped': {
    fingers: 3,
    tail: 'Tail1',
    lines: `
      . -Bip01@hips Pelvis@hips Spine@spine Spine1@chest Neck@neck Head@head HeadNub@crown
      Bip01 -Footsteps@root
      Head ${strand('Ponytail', 'head', '0,0.12,-0.1', '0,-0.35,-0.25', 4)}
      Neck *_Clavicle@clavicle *_UpperArm@upperarm *_Forearm@forearm *_Hand@hand @middle1
      *_UpperArm *_ForeTwist@forearm *_ForeTwist1@forearm~hand:0.5 @hand
      *_Clavicle *_UpArmTwist@upperarm *_UpArmTwist1@upperarm~forearm:0.5 @forearm
      ${eachFinger((name, at) => `*_Hand ${finger((j) => `*_Finger${name}${j}`, at, `*_Finger${name}Nub`)}`, ['0', '1', '2'])}
      Spine *_Thigh@thigh *_Calf@shin *_Foot@foot *_Toe0@toe *_Toe0Nub@toeTip
      Spine ${strand('Tail', 'hips', '0,-0.03,-0.1', '0,-0.25,-0.7', 5)}`,
  },
  Daz: {
    sides: ['l', 'r'],
    fingers: 5,
    lines: `
      . -hip@hips~spine:0.4 abdomenLower@hips~spine:0.6 abdomenUpper@spine chestUpper@chest neckLower@neck neckUpper@neck~head:0.5 head@head @crown
      head *Eye@head+0.03,0.07,0.08 @head+0.03,0.07,0.1
      head lowerJaw@head+0,0.01,0.02 tongue01@head+0,0,0.04 tongue02@head+0,0,0.06 @head+0,0,0.08
      chestUpper *Collar@clavicle *ShldrBend@upperarm *ShldrTwist@upperarm~forearm:0.45 *ForearmBend@forearm *ForearmTwist@forearm~hand:0.45 *Hand@hand @middle1
      ${eachFinger((name, at, i) => `*Hand ${i ? `*Carpal${i}@hand~${at}1:0.2 ` : ''}${finger((j) => `*${name}${j}`, at)}`, ['Thumb', 'Index', 'Mid', 'Ring', 'Pinky'])}
      hip pelvis@hips~spine:0.5 @hips
      pelvis *ThighBend@thigh *ThighTwist@thigh~shin:0.45 *Shin@shin *Foot@foot *Toe@toe @toeTip
      *Foot *Metatarsals@foot~toe:0.1 @toe
      ${[0, 1, 2, 3, 4].map((i) => `*Toe *Toe${i}@toe+${0.015 * i - 0.03},0,0.02 *Toe${i}_2@toe+${0.015 * i - 0.03},0,0.04 @toeTip`).join('\n')}`,
  },
  'Character Creator': {
    fingers: 5,
    lines: `
      . -BoneRoot@root -Hip@hips Waist@spine Spine02@chest NeckTwist01@neck NeckTwist02@neck~head:0.5 Head@head @crown
      Head -FacialBone@head JawRoot@head+0,0,0.02 Tongue01@head+0,0,0.04 @head+0,0,0.08
      FacialBone *_Eye@head+0.03,0.07,0.08 @head+0.03,0.07,0.1
      Spine02 *_RibsTwist@chest+0.1,0,0.08 *_Breast@chest+0.1,0,0.12 @chest+0.1,0,0.14
      Spine02 *_Clavicle@clavicle -*_Upperarm@upperarm -*_Forearm@forearm *_Hand@hand @middle1
      *_Upperarm *_UpperarmTwist01@upperarm *_UpperarmTwist02@upperarm~forearm:0.5 @forearm
      *_Forearm *_ForearmTwist01@forearm *_ForearmTwist02@forearm~hand:0.5 @hand
      *_Forearm *_ElbowShareBone@forearm @forearm+0,0,-0.03
      ${eachFinger((name, at) => `*_Hand ${finger((j) => `*_${name}${j}`, at)}`, ['Thumb', 'Index', 'Mid', 'Ring', 'Pinky'])}
      Hip Pelvis@hips @hips+0,-0.1,0
      Pelvis -*_Thigh@thigh -*_Calf@shin *_Foot@foot *_ToeBase@toe @toeTip
      *_Thigh *_ThighTwist01@thigh *_ThighTwist02@thigh~shin:0.5 @shin
      *_Calf *_CalfTwist01@shin *_CalfTwist02@shin~foot:0.5 @foot
      *_Calf *_KneeShareBone@shin @shin+0,0,0.04`,
  },
  MMD: {
    sides: ['左', '右'],
    fingers: 5,
    lines: `
      . -全ての親@root -センター@root~hips:0.65 -グルーブ@root~hips:0.67 -腰@hips+0,0.03,-0.03 上半身@spine 上半身2@chest 首@neck 頭@head 頭先@crown
      頭 ${strand('*髪', 'head', '0.1,0.15,-0.05', '0.35,-0.85,-0.2', 7)}
      上半身2 -*肩P@clavicle *肩@clavicle -*肩C@upperarm *腕@upperarm *腕捩@upperarm~forearm:0.6 *ひじ@forearm *手捩@forearm~hand:0.6 *手首@hand @middle1
      *腕 *腕捩1@upperarm~forearm:0.25 @upperarm~forearm:0.5
      *ひじ *袖@forearm~hand:0.4 *袖先@forearm~hand:0.9+0,-0.2,0
      ${eachFinger((name, at) => `*手首 ${finger((j) => `*${name}${j}`, at, `*${name}先`)}`, ['親指', '人指', '中指', '薬指', '小指'])}
      腰 下半身@spine @hips
      下半身 -腰キャンセル*@thigh -*足@thigh -*ひざ@shin -*足首@foot -*つま先@toeTip
      腰キャンセル* *足D@thigh *ひざD@shin *足首D@foot *足先EX@toe @toeTip
      全ての親 -*足IK親@foot+0,-0.08,0 -*足IK@foot -*つま先IK@toeTip
      ${skirt('下半身', 'スカート')}`,
  },
  VRoid: {
    fingers: 5,
    lines: `
      . -Root@root C_Hips@hips C_Spine@spine C_UpperChest@chest C_Neck@neck C_Head@head @crown
      ${[0, 1, 2].map((i) => `C_Head ${strand(`*_Hair${i}_`, 'head', `${0.03 * i + 0.03},0.15,-0.08`, `${0.06 * i + 0.04},-0.45,-0.16`, 5)}`).join('\n')}
      C_UpperChest *_Bust1@chest+0.06,0,0.06 *_Bust2@chest+0.07,0,0.1 *_Bust2_end@chest+0.08,0,0.12
      C_UpperChest ${strand('Cape', 'neck', '0,-0.05,-0.1', '0,-0.8,-0.4', 5)}
      C_UpperChest *_Shoulder@clavicle *_UpperArm@upperarm *_LowerArm@forearm *_Hand@hand @middle1
      ${eachFinger((name, at) => `*_Hand ${finger((j) => `*_${name}${j}`, at, `*_${name}3_end`)}`)}
      C_Hips *_UpperLeg@thigh *_LowerLeg@shin *_Foot@foot *_ToeBase@toe @toeTip
      ${[0.1, 0, -0.1].map((z, i) => `*_UpperLeg ${strand(`*_Skirt${i}_`, 'thigh', `0.05,0,${z}`, `0.14,-0.3,${2 * z}`, 3)}`).join('\n')}`,
  },
  'Quaternius, with feet under the root': {
    fingers: 2,
    carried: ['Foot.L'],
    lines: `
      . -Root@root -Body@hips+0,-0.03,0 Hips@hips Abdomen@spine Torso@chest Neck@neck Head@head @crown
      Torso Shoulder.*@clavicle UpperArm.*@upperarm LowerArm.*@forearm Fist.*@hand @middle1
      Fist.* Thumb1.*@thumb1 Thumb2.*@thumb2 @thumb4
      Fist.* Index1.*@index1 Index2.*@index2 @index4
      Body UpperLeg.*@thigh LowerLeg.*@shin @foot
      Root Foot.*@foot @toeTip
      Root -PoleTarget.*@shin+0,0,0.6`,
  },
  'a rig with hands and feet on IK handles': {
    fingers: 0,
    carried: ['FootIK.L'],
    lines: `
      . -Root@root Hips@hips Spine@spine Chest@chest Head@head Head_end@crown
      Chest UpperArm.*@upperarm LowerArm.*@forearm LowerArm.*_end@hand
      Root Hand.*@hand Hand.*_end@middle3
      Hips Thigh.*@thigh Shin.*@shin Shin.*_end@foot
      Root -FootIK.*@foot+0,-0.08,-0.04 Foot.*@foot Toe.*@toe Toe.*_end@toeTip`,
  },
  Kenney: {
    sides: ['Left', 'Right'],
    fingers: 2,
    lines: `
      . -HipsCtrl@hips Hips@hips Spine@spine UpperChest@chest Neck@neck Head@head Head_end@crown
      UpperChest *Shoulder@clavicle *Arm@upperarm *ForeArm@forearm *Hand@hand @middle1
      *Hand ${finger((j) => `*HandIndex${j}`, 'index', '*HandIndex3_end')}
      *Hand *HandThumb1@thumb1 *HandThumb2@thumb2 *HandThumb2_end@thumb4
      Hips *UpLeg@thigh *Leg@shin *Foot@foot *Toes@toe *Toes_end@toeTip
      . -*FootCtrl@foot -*HeelRoll@foot+0,-0.08,-0.05 -*ToeRoll@toeTip -*FootRollCtrl@toe -*FootIK@foot
      *FootCtrl -*KneeCtrl@shin+0,0,0.4`,
  },
  KayKit: {
    sides: ['l', 'r'],
    fingers: 0,
    lines: `
      . -root@root hips@hips+0,-0.1,0 spine@spine chest@chest head@neck @crown
      chest upperarm.*@upperarm lowerarm.*@forearm wrist.*@hand hand.*@hand~middle1:0.6 handslot.*@middle2 @middle2+0,0,0.7
      hips upperleg.*@thigh lowerleg.*@shin foot.*@foot toes.*@toe @toeTip
      root -control-toe-roll.*@toeTip -control-heel-roll.*@foot+0,-0.08,-0.05 -control-foot-roll.*@toe -IK-foot.*@foot
      root -handIK.*@hand`,
  },
  Synty: {
    fingers: 3,
    lines: `
      . -Root@root Hips@hips Spine_01@spine Spine_03@chest Neck@neck Head@head @crown
      Head Eyes@head+0,0.08,0.1 @head+0,0.08,0.11
      Head Eyebrows@head+0,0.11,0.1 @head+0,0.11,0.11
      Spine_03 Clavicle_*@clavicle Shoulder_*@upperarm Elbow_*@forearm Hand_*@hand @middle1
      ${eachFinger((name, at) => `Hand_* ${finger((j) => `${name}_0${j}_*`, at, `${name}_04_*`)}`, ['Thumb', 'IndexFinger', 'Finger'])}
      Hips UpperLeg_*@thigh LowerLeg_*@shin Ankle_*@foot Ball_*@toe Toes_*@toeTip
      Hips -SkirtRoot@hips
      ${skirt('SkirtRoot', 'Panel')}`,
  },
  Roblox: {
    sides: ['Left', 'Right'],
    fingers: 0,
    lines: `
      . -Root@root -HumanoidRootNode@spine LowerTorso@hips UpperTorso@spine Head@neck @crown
      UpperTorso *UpperArm@upperarm *LowerArm@forearm *Hand@hand @middle2
      LowerTorso *UpperLeg@thigh *LowerLeg@shin *Foot@foot @toe`,
  },
  'a game rig with two bones to a limb': {
    fingers: 0,
    lines: `
      . -root@root hips@hips chest@chest head@neck @crown
      chest arm.*@upperarm forearm.*@forearm @hand
      hips thigh.*@thigh shin.*@shin @foot`,
  },
  'motion capture': {
    sides: ['Left', 'Right'],
    hasSkin: false,
    lines: `
      . Hips@hips LowerBack@hips Spine@spine Spine1@chest Neck@chest Neck1@neck Head@head Head_End@crown
      Spine1 *Shoulder@chest *Arm@upperarm *ForeArm@forearm *Hand@hand *FingerBase@hand *HandIndex1@hand~middle1:0.6 *Index_End@middle2
      *Hand *Thumb@hand *Thumb_End@thumb2
      Hips *HipJoint@hips *UpLeg@thigh *Leg@shin *Foot@foot *ToeBase@toe *Toe_End@toeTip`,
  },
}

/** Side views in metres, as height and distance ahead, with a column for each kind. */
const ANIMAL_SHAPES = {
  hips: '1.4,-0.55 0.92,-0.35 0.26,-0.15 0.5,-0.3 1,-0.7',
  chest: '1.35,0.4 0.88,0.25 0.24,0.08 0.5,0.2 1.15,0.5',
  neck: '1.45,0.65 0.95,0.4 0.25,0.15 0.5,0.35 1.3,0.9',
  head: '1.95,1.1 1.35,0.58 0.29,0.21 0.5,0.45 2,1.7',
  nose: '1.55,1.45 1.28,0.82 0.27,0.29 0.4,0.75 1.85,2.3',
  rump: '1.42,-0.8 0.93,-0.48 0.26,-0.19 0.58,-0.5 0.98,-1',
  tailTip: '0.6,-1 0.88,-0.64 0.48,-0.3 0.62,-0.68 0.3,-3.6',
  scapula: '1.5,0.42 0.95,0.25 0.27,0.09 0.55,0.22 1.25,0.5',
  shoulder: '1.15,0.66 0.76,0.37 0.2,0.135 0.38,0.27 0.95,0.68',
  elbow: '0.9,0.48 0.6,0.27 0.125,0.09 0.22,0.25 0.55,0.42',
  wrist: '0.48,0.5 0.33,0.3 0.035,0.105 0.07,0.26 0.14,0.66',
  frontPaw: '0.16,0.5 0.08,0.28 0.01,0.115 0.03,0.265 0.05,0.8',
  frontToe: '0,0.6 0,0.33 0,0.14 0,0.28 0,0.98',
  hip: '1.28,-0.6 0.85,-0.38 0.24,-0.16 0.42,-0.33 0.95,-0.75',
  knee: '0.92,-0.42 0.62,-0.26 0.15,-0.115 0.28,-0.29 0.6,-0.4',
  hock: '0.54,-0.72 0.39,-0.48 0.075,-0.19 0.16,-0.37 0.33,-0.9',
  hindPaw: '0.17,-0.7 0.08,-0.46 0.012,-0.175 0.05,-0.35 0.06,-0.72',
  hindToe: '0,-0.6 0,-0.41 0,-0.145 0,-0.33 0,-0.48',
}
const HIP_WIDTHS = { horse: 0.34, deer: 0.18, cat: 0.07, pig: 0.3, dragon: 0.5 }
export const ANIMAL_KINDS = Object.keys(HIP_WIDTHS)
const ON_MIDLINE = ['hips', 'chest', 'neck', 'head', 'nose', 'rump', 'tailTip']

/** Stretched at random, and with each leg swung a little. */
export function animalLandmarks(kind, random) {
  const width = HIP_WIDTHS[kind]
  const pointOf = (row) => row.split(' ')[ANIMAL_KINDS.indexOf(kind)].split(',').map(Number)
  const shape = Object.fromEntries(Object.entries(ANIMAL_SHAPES).map(([name, row]) => [name, pointOf(row)]))
  const [tall, long] = [random(0.85, 1.15), random(0.85, 1.15)]
  const landmarks = { root: [0, 0, 0] }
  for (const [side, sign] of Object.entries(SIGNS)) {
    const stride = random(-0.06, 0.06)
    for (const [name, [y, z]] of Object.entries(shape)) {
      const x = (sign * width) / (name === 'scapula' ? 4 : 2)
      if (ON_MIDLINE.includes(name)) landmarks[name] = [0, y * tall, z * long]
      else landmarks[`${name}.${side}`] = [x, y * tall, z * long + stride * Math.max(shape.hip[0] - y, 0)]
    }
  }
  return landmarks
}

const ANIMAL_TRUNK = `
  . -Root@root Hips@hips Spine@hips~chest:0.5 Chest@chest Neck@neck Neck2@neck~head:0.5 Head@head @nose
  Hips Tail1@rump Tail2@rump~tailTip:0.3 Tail3@rump~tailTip:0.6 @tailTip`

const ELBOWED = ['shoulder', 'elbow', 'wrist']
const HOOFED = ['elbow', 'wrist', 'frontPaw']

/** `front`, `hoofed` and `hind` are the landmarks that its legs' chains should lie on. */
export const ANIMALS = {
  'every bone': {
    front: ELBOWED,
    hoofed: HOOFED,
    lines: `${ANIMAL_TRUNK}
      Head Jaw@head~nose:0.2+0,-0.02,0 @nose+0,-0.03,0
      Head Ear.*@head+0.03,0.04,0 Ear2.*@head+0.04,0.07,0 @head+0.05,0.1,0
      Chest Scapula.*@scapula Humerus.*@shoulder Radius.*@elbow Carpus.*@wrist FrontPaw.*@frontPaw FrontPaw.*_end@frontToe
      Hips Pelvis.*@hips Femur.*@hip Tibia.*@knee Tarsus.*@hock HindPaw.*@hindPaw HindPaw.*_end@hindToe`,
  },
  'wings and claws': {
    front: ELBOWED,
    lines: `${ANIMAL_TRUNK}
      Chest Wing1.*@scapula Wing2.*@scapula+0.5,0.3,-0.1 Wing3.*@scapula+1.1,0.4,0.1 @scapula+1.2,0.4,0.1
      ${[0, 1, 2].map((i) => `Wing3.* ${strand(`WingFinger.*${i}_`, 'scapula', '1.15,0.4,0.1', `${2 - 0.4 * i},0.3,${-0.3 - 0.3 * i}`, 2)}`).join('\n')}
      Chest UpperArm.*@shoulder Forearm.*@elbow Hand.*@wrist @frontPaw
      ${[0, 1, 2].map((i) => `Hand.* Claw${i}.*@frontPaw+${0.01 * i},0,0 Claw${i}b.*@frontPaw~frontToe:0.5+${0.01 * i},0,0 @frontToe`).join('\n')}
      Hips Thigh.*@hip Shin.*@knee Foot.*@hock Toe.*@hindPaw @hindToe`,
  },
  'bones cut in half, and a spine that starts in its middle': {
    front: ELBOWED,
    hoofed: HOOFED,
    lines: `
      . -root@root -torso@hips~chest:0.5 spine.007@hips~chest:0.5 spine.008@chest spine.009@neck spine.011_head@head @nose
      torso spine.005@hips~chest:0.45 spine.004@hips Tail1@rump Tail2@rump~tailTip:0.3 Tail3@rump~tailTip:0.6 @tailTip
      spine.008 shoulder.*@scapula front_thigh.*@shoulder front_thigh.*.001@shoulder~elbow:0.5 front_shin.*@elbow front_shin.*.001@elbow~wrist:0.5 front_foot.*@wrist front_foot.*.001@wrist~frontPaw:0.5 front_toe.*@frontPaw @frontToe
      spine.004 thigh.*@hip thigh.*.001@hip~knee:0.5 shin.*@knee shin.*.001@knee~hock:0.5 foot.*@hock foot.*.001@hock~hindPaw:0.5 toe.*@hindPaw @hindToe`,
  },
  'paws under the root': {
    front: ['shoulder', 'elbow', 'frontPaw'],
    lines: `${ANIMAL_TRUNK}
      Chest FrontShoulder.*@shoulder+-0.02,0,0 FrontUpperLeg.*@shoulder FrontLowerLeg.*@elbow @frontPaw
      Hips BackShoulder.*@hip+-0.02,0,0 BackLeg.*@hip BackUpperLeg.*@knee BackLowerLeg.*@hock @hindPaw
      . IKFrontLeg.*@frontPaw FF.*@frontPaw~frontToe:0.5 @frontToe
      . IKBackLeg.*@hindPaw FFB.*@hindPaw~hindToe:0.5 @hindToe
      Root -PoleTarget.*@elbow+0,0,2`,
  },
  'two bones to a leg': {
    front: ['shoulder', 'elbow', 'frontToe'],
    hind: ['hip', 'hock', 'hindToe'],
    slack: 0.12,
    lines: `${ANIMAL_TRUNK}
      Chest FrontUpLeg.*@shoulder FrontLowLeg.*@elbow @frontToe
      Hips BackUpLeg.*@hip BackLowLeg.*@hock @hindToe`,
  },
}
