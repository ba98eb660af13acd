<script lang="ts">
	let hero = $state('a brave snail');
	let story = $state('');

	function tell() {
		story = '';
		const source = new EventSource(`/api/story?hero=${encodeURIComponent(hero)}`);
		source.onmessage = (e) => {
			const event = JSON.parse(e.data);
			if (event.type === 'text') story += event.text;
			else source.close();
		};
	}
</script>

<input bind:value={hero} />
<button onclick={tell}>Tell me a story</button>
<article>{story}</article>
