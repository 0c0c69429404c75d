function countDepartures(trips) {
  const minutes = Array.from({ length: trips }, (_, trip) => (trip * 7) % 1440);
  return new Set(minutes).size;
}

self.onmessage = ({ data }) => self.postMessage(countDepartures(data));
