// SPDX-License-Identifier: GPL-2.0
/*
 * The writable mapping that has a process's lanes. Its private data is an array of pages.
 * Both that and the pages come at the first use, so a quiet process pays for neither.
 */
#include <linux/mman.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "compat.h"
#include "lane_grant.h"
#include "lane_map.h"
#include "mapping.h"
#include "process.h"

static unsigned long num_pages(void)
{
	return PFN_UP((unsigned long)nr_cpu_ids * LTT_LANE_SIZE);
}

/* Faults on one mapping can run side by side. */
static struct page **obtain_pages(struct vm_area_struct *vma)
{
	struct page **pages = READ_ONCE(vma->vm_private_data);
	struct page **other;

	if (pages)
		return pages;
	pages = kvcalloc(num_pages(), sizeof(*pages), GFP_KERNEL_ACCOUNT);
	if (!pages)
		return NULL;
	other = cmpxchg(&vma->vm_private_data, NULL, pages);
	if (other)
		kvfree(pages);
	return other ?: pages;
}

static vm_fault_t lane_map_fault(struct vm_fault *vmf)
{
	struct page **pages = obtain_pages(vmf->vma);

	if (!pages)
		return VM_FAULT_OOM;
	if (vmf->pgoff >= num_pages())
		return VM_FAULT_SIGBUS;

	if (!READ_ONCE(pages[vmf->pgoff])) {
		struct page *page = alloc_page(GFP_KERNEL | LTT_GFP_MAPPED);

		if (!page)
			return VM_FAULT_OOM;
		/* Pairs with find_lane() in lane.c. */
		if (cmpxchg(&pages[vmf->pgoff], NULL, page))
			put_page(page);
	}
	vmf->page = READ_ONCE(pages[vmf->pgoff]);
	get_page(vmf->page);

	/*
	 * Have it mapped dirty. mlockall() only reads a shared mapping, and a CPU that does not
	 * set dirty bits itself would then fault in the first tracepoint that writes. The flag
	 * has no other effect, as the mapping is shared.
	 */
	vmf->flags |= FAULT_FLAG_WRITE;
	return 0;
}

/* @vma is a copy: a child's, which gets pages of its own, or one for a refused mremap(). */
static void lane_map_open(struct vm_area_struct *vma)
{
	vma->vm_private_data = NULL;
}

static void lane_map_close(struct vm_area_struct *vma)
{
	struct page **pages = vma->vm_private_data;
	struct ltt_process *process;
	unsigned long i;

	if (!pages)
		return;

	ltt_lock_in_turn();
	process = ltt_process_find(vma->vm_mm);
	if (process && process->lanes.pages == pages)
		ltt_lane_release(process);
	mutex_unlock(&ltt_lock);

	for (i = 0; i < num_pages(); i++) {
		if (pages[i])
			put_page(pages[i]);
	}
	kvfree(pages);
}

/* With a plain fault handler, fork copies no page table entry. */
static const struct vm_operations_struct lane_map_ops = {
	.open = lane_map_open,
	.close = lane_map_close,
	.ltt_may_split = ltt_mapping_refuse_split,
	.mremap = ltt_mapping_refuse_move,
	.fault = lane_map_fault,
};

/* A process's lanes never get a second address, since a library may still have the first. */
static int lane_map_mmap(struct file *file, struct vm_area_struct *vma)
{
	struct ltt_process *process = ltt_process_of_locked_mm(vma->vm_mm);

	if (!process)
		return -ENOKEY;
	if (process->lanes.start)
		return -EEXIST;
	if (vma->vm_pgoff || vma_pages(vma) != num_pages() || !(vma->vm_flags & VM_SHARED))
		return -EINVAL;

	WRITE_ONCE(process->lanes.start, vma->vm_start);
	WRITE_ONCE(process->lanes.interest, LTT_LANES_WANTED);
	ltt_vm_flags_mod(vma, VM_DONTEXPAND | VM_DONTDUMP, VM_EXEC | VM_MAYEXEC);
	vma->vm_ops = &lane_map_ops;
	return 0;
}

static const struct file_operations lane_map_fops = {
	.owner = THIS_MODULE,
	.mmap = lane_map_mmap,
};

/* The caller holds mmap_lock. Returns 0 if its process has no lanes. */
static unsigned long start_of_lanes(void)
{
	struct ltt_process *process;
	unsigned long start;

	rcu_read_lock();
	process = ltt_process_find(current->mm);
	start = process ? process->lanes.start : 0;
	rcu_read_unlock();
	return start;
}

static int get_address(struct ltt_lanes_args *args)
{
	if (mmap_read_lock_killable(current->mm))
		return -EINTR;
	args->address = start_of_lanes();
	mmap_read_unlock(current->mm);
	return args->address ? 0 : -ENOKEY;
}

int ltt_lane_map_create(struct ltt_lanes_args *args)
{
	int err;

	if (args->flags || args->reserved)
		return -EINVAL;
	if (!LTT_HAVE_LANES)
		return -EOPNOTSUPP;

	args->num_lanes = nr_cpu_ids;
	err = get_address(args);
	if (err != -ENOKEY)
		return err;
	err = ltt_mapping_create("[ltt-lanes]", &lane_map_fops, num_pages(), true);
	return err ?: get_address(args);
}

/*
 * Returns the pages of the caller's lanes, which stay for as long as it holds mmap_lock.
 * The result is NULL if the mapping is gone, as after MADV_DONTFORK.
 */
struct page **ltt_lane_map_pages(void)
{
	unsigned long start = start_of_lanes();
	struct vm_area_struct *vma;

	if (!start)
		return NULL;
	vma = find_vma_intersection(current->mm, start, start + 1);
	if (!vma || vma->vm_ops != &lane_map_ops)
		return NULL;
	return obtain_pages(vma) ?: ERR_PTR(-ENOMEM);
}
