! Calls each batched rot as a Fortran program does, through iso_c_binding.
module caller
    use iso_c_binding, only: c_int, c_ptr
    implicit none

    abstract interface
        integer(c_int) function rot_batched(handle, n, x, incx, y, incy, c, s, members) bind(c)
            import :: c_int, c_ptr
            type(c_ptr), value :: handle, x, y, c, s
            integer(c_int), value :: n, incx, incy, members
        end function
    end interface

    procedure(rot_batched), bind(c) :: rocblas_srot_batched
    procedure(rot_batched), bind(c) :: rocblas_drot_batched
    procedure(rot_batched), bind(c) :: rocblas_crot_batched
    procedure(rot_batched), bind(c) :: rocblas_zrot_batched
    procedure(rot_batched), bind(c) :: rocblas_csrot_batched
    procedure(rot_batched), bind(c) :: rocblas_zdrot_batched

contains

    integer(c_int) function fortran_srot(handle, n, x, incx, y, incy, c, s, members) bind(c)
        type(c_ptr), value :: handle, x, y, c, s
        integer(c_int), value :: n, incx, incy, members
        fortran_srot = rocblas_srot_batched(handle, n, x, incx, y, incy, c, s, members)
    end function

    integer(c_int) function fortran_drot(handle, n, x, incx, y, incy, c, s, members) bind(c)
        type(c_ptr), value :: handle, x, y, c, s
        integer(c_int), value :: n, incx, incy, members
        fortran_drot = rocblas_drot_batched(handle, n, x, incx, y, incy, c, s, members)
    end function

    integer(c_int) function fortran_crot(handle, n, x, incx, y, incy, c, s, members) bind(c)
        type(c_ptr), value :: handle, x, y, c, s
        integer(c_int), value :: n, incx, incy, members
        fortran_crot = rocblas_crot_batched(handle, n, x, incx, y, incy, c, s, members)
    end function

    integer(c_int) function fortran_zrot(handle, n, x, incx, y, incy, c, s, members) bind(c)
        type(c_ptr), value :: handle, x, y, c, s
        integer(c_int), value :: n, incx, incy, members
        fortran_zrot = rocblas_zrot_batched(handle, n, x, incx, y, incy, c, s, members)
    end function

    integer(c_int) function fortran_csrot(handle, n, x, incx, y, incy, c, s, members) bind(c)
        type(c_ptr), value :: handle, x, y, c, s
        integer(c_int), value :: n, incx, incy, members
        fortran_csrot = rocblas_csrot_batched(handle, n, x, incx, y, incy, c, s, members)
    end function

    integer(c_int) function fortran_zdrot(handle, n, x, incx, y, incy, c, s, members) bind(c)
        type(c_ptr), value :: handle, x, y, c, s
        integer(c_int), value :: n, incx, incy, members
        fortran_zdrot = rocblas_zdrot_batched(handle, n, x, incx, y, incy, c, s, members)
    end function

end module
