import { BoxGeometry, Mesh, MeshNormalMaterial, PerspectiveCamera, Scene, WebGLRenderer } from "three";

const renderer = new WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.querySelector("#map").append(renderer.domElement);
const camera = new PerspectiveCamera(50, innerWidth / innerHeight);
camera.position.set(1, 1, 6);
const material = new MeshNormalMaterial();
const scene = new Scene().add(new Mesh(new BoxGeometry(1, 3, 1), material));
let annex;

export function paintTower() {
  renderer.render(scene, camera);
  return scene.children.length;
}

export function openAnnex() {
  annex = new Mesh(new BoxGeometry(3, 1, 1), material);
  scene.add(annex);
  return paintTower();
}

export function closeAnnex() {
  scene.remove(annex);
  annex.geometry.dispose();
  return paintTower();
}
