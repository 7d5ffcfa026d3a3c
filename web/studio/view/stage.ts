// The live 3-D view. It draws only while something moves.
import { type ThreeModel, toThree } from "morphogen/three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { MOOD_CLIP, type Point } from "../engine/subjects.js";
import type { Shown } from "../session.js";

const FIELD_OF_VIEW = 24;
/** The pixels at the foot of the view that the tools cover, and the room left round a model as a factor of its size. */
const TOOLS_HEIGHT = 70;
const MARGIN = 1.14;

function gradient(stops: [number, string][], make: (context: CanvasRenderingContext2D) => CanvasGradient) {
  const context = Object.assign(document.createElement("canvas"), { width: 128, height: 64 }).getContext("2d")!;
  const fill = make(context);
  for (const [place, color] of stops) fill.addColorStop(place, color);
  context.fillStyle = fill;
  context.fillRect(0, 0, 128, 64);
  return Object.assign(new THREE.CanvasTexture(context.canvas), { colorSpace: THREE.SRGBColorSpace });
}

/** A soft violet blot, which seats a model on the backdrop for far less than a shadow map costs. */
function contactShadow(): THREE.Mesh {
  const stops: [number, string][] = [
    [0, "#3b2f6e50"],
    [0.45, "#3b2f6e30"],
    [0.75, "#3b2f6e0c"],
    [1, "#3b2f6e00"],
  ];
  const map = gradient(stops, (context) => context.createRadialGradient(32, 32, 0, 32, 32, 32));
  map.repeat.x = 0.5;
  const material = new THREE.MeshBasicMaterial({ map, transparent: true, depthWrite: false, toneMapped: false });
  return new THREE.Mesh(new THREE.PlaneGeometry().rotateX(-Math.PI / 2), material);
}

/** What metal and glass reflect. */
function room(): THREE.Texture {
  const stops: [number, string][] = [
    [0, "#ffffff"],
    [0.42, "#e6e4f5"],
    [0.55, "#8f86a8"],
    [1, "#e8d8c8"],
  ];
  const texture = gradient(stops, (context) => context.createLinearGradient(0, 0, 0, 64));
  return Object.assign(texture, { mapping: THREE.EquirectangularReflectionMapping });
}

/** A mood turns joints on top of the clip, and takes the face over from it. */
function layer(model: ThreeModel, mixer: THREE.AnimationMixer): void {
  const mood = model.animations.find(({ name }) => name.startsWith(MOOD_CLIP));
  const clip = model.animations.find((each) => each !== mood);
  const isFace = (track: THREE.KeyframeTrack) => track.name.endsWith("morphTargetInfluences");
  if (mood) {
    const turns = mood.tracks.filter((track) => track.name.endsWith(".quaternion"));
    const rests = turns.map(({ name }) => {
      const rest = model.getObjectByName(name.slice(0, name.lastIndexOf(".")))?.quaternion ?? new THREE.Quaternion();
      return new THREE.QuaternionKeyframeTrack(name, [0], rest.toArray());
    });
    const turning = new THREE.AnimationClip("turns", mood.duration, turns);
    mixer
      .clipAction(THREE.AnimationUtils.makeClipAdditive(turning, 0, new THREE.AnimationClip("rest", 0, rests)))
      .play();
    mixer.clipAction(new THREE.AnimationClip("face", mood.duration, mood.tracks.filter(isFace))).play();
    if (clip) clip.tracks = clip.tracks.filter((track) => !isFace(track));
  }
  if (clip) mixer.clipAction(clip).play();
}

export class Stage {
  readonly #renderer: THREE.WebGLRenderer;
  readonly #scene = new THREE.Scene();
  readonly #camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
  readonly #controls: OrbitControls;
  readonly #shadow = contactShadow();
  readonly #room = room();
  #model?: ThreeModel;
  #mixer?: THREE.AnimationMixer;
  #shown?: Shown;
  /** Models that have left. They are freed after the next frame, so that their shaders are used again. */
  #retired: ThreeModel[] = [];
  /** What the camera was fitted to, and from how far. */
  #framed = new THREE.Box3();
  #distance = 1;
  #isPlaying = false;
  #isRequested = false;
  #isFresh = false;
  #seconds = 0;
  #lastFrame = 0;

  /** It throws if the browser has no WebGL. */
  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.toneMapping = THREE.NeutralToneMapping;
    this.#renderer.debug.checkShaderErrors = false;
    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.addEventListener("change", () => this.#request());

    // The lamps turn with the camera, as those of the engine's own portraits do.
    const lamps = [
      ["#fff8ee", 2.1, -0.5, 0.75, 0.7],
      ["#dbe4ff", 0.55, 0.8, 0.05, 0.6],
      ["#ffffff", 1.1, 0.65, 0.5, -0.7],
    ] as const;
    for (const [color, strength, x, y, z] of lamps) {
      const lamp = new THREE.DirectionalLight(color, strength);
      lamp.position.set(x, y, z);
      this.#camera.add(lamp, lamp.target);
    }
    this.#scene.add(this.#camera, this.#shadow, new THREE.HemisphereLight("#f6f5ff", "#fbe9e6", 2.1));
    new ResizeObserver(() => this.#resize()).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => this.#request());
  }

  show(shown: Shown): void {
    if (this.#model) this.#retired.push(this.#model.removeFromParent());
    const model = (this.#model = toThree(shown.buffers));
    this.#scene.add(model);
    layer(model, (this.#mixer = new THREE.AnimationMixer(model)));

    const box = new THREE.Box3(...shown.bounds.map((corner) => new THREE.Vector3().fromArray(corner)));
    if (box.getSize(new THREE.Vector3()).length() === 0) box.expandByScalar(0.5);
    this.#prepare(model, box);
    const size = box.getSize(new THREE.Vector3());
    box.getCenter(this.#shadow.position).setY(Math.min(box.min.y, 0) - size.y / 500);
    this.#shadow.scale.set(size.x * 1.25, 1, size.z * 1.25);
    // The shadow of a flat figure would be only a line.
    this.#shadow.visible = size.z > size.x / 5;

    const isNewFrame = shown.frame !== this.#shown?.frame;
    if (isNewFrame || shown.clip !== this.#shown?.clip) this.#seconds = 0;
    this.#shown = shown;
    // A creature's portrait turns its head to the camera. Its clips do not, so the camera comes round to its face.
    const { yaw, pitch } = shown.buffers.view;
    if (isNewFrame) this.#face(shown.moods.length > 0 ? 0.65 * yaw : yaw, pitch);
    // A plant is seen to grow only if the camera never closes in. A figure may be of any size at all.
    this.#fit(isNewFrame || shown.word ? box : box.union(this.#framed));
    this.#isFresh = true;
    this.#request();
  }

  play(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    this.#lastFrame = performance.now();
    this.#request();
  }

  /** Turns the camera by degrees, and moves it by a factor. */
  orbit(yaw: number, pitch: number, zoom: number): void {
    const { target } = this.#controls;
    const place = new THREE.Spherical().setFromVector3(this.#camera.position.clone().sub(target));
    place.set(
      place.radius * zoom,
      place.phi - THREE.MathUtils.degToRad(pitch),
      place.theta + THREE.MathUtils.degToRad(yaw),
    );
    this.#camera.position.setFromSpherical(place.makeSafe()).add(target);
    this.#controls.update();
  }

  /** Where a pointer meets the model, and where it meets the ground. */
  pick(event: MouseEvent): { model?: Point; ground?: Point } {
    const { left, top, width, height } = this.#renderer.domElement.getBoundingClientRect();
    const caster = new THREE.Raycaster();
    const onScreen = new THREE.Vector2(
      (2 * (event.clientX - left)) / width - 1,
      1 - (2 * (event.clientY - top)) / height,
    );
    caster.setFromCamera(onScreen, this.#camera);
    const ground = caster.ray.intersectPlane(new THREE.Plane(new THREE.Vector3(0, 1, 0)), new THREE.Vector3());
    return { model: this.#model && caster.intersectObject(this.#model)[0]?.point.toArray(), ground: ground?.toArray() };
  }

  #prepare(model: ThreeModel, bounds: THREE.Box3): void {
    model.traverse((node) => {
      // To sort a skinned mesh, three.js would otherwise pose every vertex itself.
      if (node instanceof THREE.SkinnedMesh) node.boundingSphere = bounds.getBoundingSphere(new THREE.Sphere());
      const material = (node as Partial<THREE.Mesh>).material as Partial<THREE.MeshPhysicalMaterial> | undefined;
      if (material?.metalness || material?.transmission || material?.clearcoat) material.envMap = this.#room;
    });
  }

  #face(yaw: number, pitch: number): void {
    const [phi, theta] = [90 - pitch, yaw].map(THREE.MathUtils.degToRad);
    this.#camera.position.setFromSphericalCoords(this.#distance, phi, theta).add(this.#controls.target);
  }

  /** It keeps the user's turn and zoom. */
  #fit(box: THREE.Box3): void {
    this.#framed = box;
    const { clientWidth: width, clientHeight: height } = this.#renderer.domElement;
    const size = box.getSize(new THREE.Vector3());
    const across = Math.hypot(size.x, size.z);
    // Seen from above, a model's depth adds to its height on the screen, though less than its box's corners would.
    const pitch = THREE.MathUtils.degToRad(this.#shown?.buffers.view.pitch ?? 0);
    const tall = size.y * Math.cos(pitch) + Math.abs(Math.sin(pitch)) * (size.y > across / 4 ? across / 2 : across);
    const inView = MARGIN * Math.max(tall / Math.max(1 - TOOLS_HEIGHT / height, 0.5), (across * height) / (width || 1));
    const distance = inView / 2 / Math.tan(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const offset = this.#camera.position.clone().sub(this.#controls.target);
    box.getCenter(this.#controls.target);
    this.#camera.position.copy(this.#controls.target).addScaledVector(offset, distance / this.#distance);
    this.#distance = distance;
    Object.assign(this.#camera, { near: distance / 50, far: distance * 20 }).updateProjectionMatrix();
    Object.assign(this.#controls, { minDistance: distance / 8, maxDistance: distance * 5 }).update();
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = this.#renderer.domElement;
    if (width === 0 || height === 0) return;
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    // The picture is shifted up, to be centred in what the tools leave free.
    this.#camera.setViewOffset(width, height, 0, TOOLS_HEIGHT / 2, width, height);
    if (this.#model) this.#fit(this.#framed);
    this.#request();
  }

  #request(): void {
    if (this.#isRequested || !this.#model) return;
    this.#isRequested = true;
    requestAnimationFrame(() => this.#draw());
  }

  #draw(): void {
    this.#isRequested = false;
    const now = performance.now();
    const isMoving = this.#isPlaying && Boolean(this.#model?.animations.length);
    if (isMoving) this.#seconds += Math.min(now - this.#lastFrame, 100) / 1000;
    this.#lastFrame = now;
    this.#mixer?.setTime(this.#seconds);
    this.#renderer.render(this.#scene, this.#camera);
    for (const model of this.#retired.splice(0)) model.dispose();
    if (this.#isFresh) {
      // From the change that asked for a model to the frame that shows it, for the browser's profiler and the benchmark.
      performance.clearMeasures("follow");
      performance.measure("follow", { start: this.#shown?.askedAt });
      this.#isFresh = false;
    }
    if (isMoving) this.#request();
  }
}
