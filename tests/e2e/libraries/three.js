import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(75, innerWidth / innerHeight, 0.1, 1000);
camera.position.z = 3;
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.querySelector("#map").append(renderer.domElement);
const controls = new OrbitControls(camera, renderer.domElement);
controls.enableDamping = true;

const cube = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshPhongMaterial({ color: 0x44aa88 }));
const light = new THREE.DirectionalLight(0xffffff, 3);
light.position.set(-1, 2, 4);
const stars = new THREE.BufferGeometry().setFromPoints(
  Array.from({ length: 200 }, () => new THREE.Vector3().randomDirection().multiplyScalar(8)),
);
scene.add(cube, light, new THREE.Points(stars, new THREE.PointsMaterial({ size: 0.1 })));

renderer.domElement.addEventListener("click", ({ clientX, clientY }) => {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((clientX / innerWidth) * 2 - 1, 1 - (clientY / innerHeight) * 2), camera);
  if (!raycaster.intersectObject(cube).length) return;
  cube.material.color.set(0xff0000);
  document.querySelector("output").textContent = "cube";
});

renderer.setAnimationLoop((time) => {
  cube.rotation.set(time / 2000, time / 1000, 0);
  controls.update();
  renderer.render(scene, camera);
});
