// The engine's own portrait of a subject. It follows the mod, and keeps its last good picture.
import { useEffect, useRef } from "preact/hooks";
import type { Pictured } from "../engine/subjects.js";
import { goodMod, lanes } from "../session.js";

/** A tile's picture is kept small even on a dense screen, so that the grid keeps up with a drag. */
function pixelsFor({ clientWidth }: HTMLElement): number {
  const most = clientWidth > 300 ? 800 : 320;
  return Math.round(Math.min(Math.max(clientWidth * devicePixelRatio, 64), most));
}

export function Picture({ subject }: { subject: Pictured }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [mod, key] = [goodMod.value, JSON.stringify(subject)];
  useEffect(() => {
    const target = canvas.current;
    if (!mod || !target) return;
    target.dataset.state &&= "stale";
    lanes.pictures.latest(target, async () => {
      const size = pixelsFor(target);
      try {
        await lanes.pictures.load(mod);
        const picture = await lanes.pictures.call("picture", subject, size);
        target.width = target.height = size;
        target.getContext("2d")?.putImageData(picture, 0, 0);
        target.dataset.state = "drawn";
      } catch {
        // The main view builds the same content, and reports what is wrong with it.
        target.dataset.state = "failed";
      }
    });
  }, [mod, key]);
  useEffect(() => {
    const target = canvas.current;
    return () => lanes.pictures.cancel(target);
  }, []);
  return <canvas ref={canvas} class="picture" width={1} height={1} />;
}
